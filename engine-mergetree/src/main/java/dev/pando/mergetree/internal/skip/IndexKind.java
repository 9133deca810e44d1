package dev.pando.mergetree.internal.skip;

import dev.pando.core.column.Block;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.DataType;
import java.util.List;

/** A type of skip index, with its arguments. */
public sealed interface IndexKind permits MinMaxKind, SetKind, BloomKind {
    /** Starts the summary of one run of granules. The types are plain, one for each element of the index. */
    Summarizer newSummarizer(List<DataType> types);

    /** Collects one summary, in bounded memory. */
    interface Summarizer {
        /** Takes the values of the index's elements in the next granule. */
        void add(Block elements);

        void write(ByteWriter out);
    }
}
