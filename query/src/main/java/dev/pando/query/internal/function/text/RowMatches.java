package dev.pando.query.internal.function.text;

import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.type.DataType;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.regex.Regex;
import dev.pando.query.internal.function.regex.RegexMatcher;

/** The matches of a pattern in the rows of a column, which are visited in order. */
final class RowMatches {
    private final RegexMatcher matcher;
    private final BlockSearch required;
    private final byte[] text;
    private final int[] offsets;
    private final BytesColumn column;
    private int from;
    private int to;

    private RowMatches(BytesColumn column, RegexMatcher matcher, byte[] required) {
        this.matcher = matcher;
        this.required = new BlockSearch(column, required);
        this.text = column.bytes();
        this.offsets = column.offsets();
        this.column = column;
    }

    /** Computes a column from the matches in a block. */
    interface Kernel {
        Column apply(RowMatches matches, int rows);
    }

    /** Binds a function of the matches in one argument. */
    static Binding bind(DataType type, Regex regex, int index, Kernel kernel) {
        byte[] required = regex.required();
        return Binding.fallible(
                type,
                operands -> regex.withMatcher(matcher -> kernel.apply(
                        new RowMatches((BytesColumn) operands.flat(index), matcher, required), operands.rows())));
    }

    boolean test(int row) {
        return mayMatch(row) && matcher.test(text, from, to);
    }

    /** Moves to a row's first match, and returns whether there is one. */
    boolean first(int row) {
        return mayMatch(row) && matcher.find(text, from, to);
    }

    boolean next() {
        return matcher.findNext(text, from, to);
    }

    BytesColumn column() {
        return column;
    }

    byte[] text() {
        return text;
    }

    int rowEnd() {
        return to;
    }

    /** A group that took no part in the match is empty. */
    int start(int group) {
        return Math.max(from, matcher.start(group));
    }

    int end(int group) {
        return Math.max(from, matcher.end(group));
    }

    int length(int group) {
        return matcher.length(group);
    }

    private boolean mayMatch(int row) {
        from = offsets[row];
        to = offsets[row + 1];
        return required.find(from, to) >= 0;
    }
}
