package dev.pando.query.internal.format.scan;

import dev.pando.query.internal.format.RowCollector;

/** Parses the rows of one run of text. It belongs to one thread. */
public interface RowParser {
    /** What came of looking for a row. */
    enum Step {
        /** A row, or something that is passed over, ends before {@link #position}. */
        TAKEN,
        /** The run ends before the row does. */
        CUT_SHORT,
        /** Something other than rows starts here. */
        STOPPED
    }

    /** Makes a parser for {@code text[from..to)}, which {@code isLast} if the input ends there. */
    interface Factory {
        RowParser open(byte[] text, int from, int to, boolean isLast, RowCollector rows);
    }

    /** Parses the row that starts at {@code position}, before the run's end. An error names its column. */
    Step parse(int position);

    /** Returns how far the parser has read. */
    int position();

    /** Returns where the value that the last error is about starts. */
    int errorPosition();

    /** Returns whether each step so far is known to have taken one line, which saves counting them. */
    default boolean tookOneLineEach() {
        return false;
    }
}
