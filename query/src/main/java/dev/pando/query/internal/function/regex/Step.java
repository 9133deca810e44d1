package dev.pando.query.internal.function.regex;

/** One instruction of a {@link Program}, which alone writes its fields. */
final class Step {
    /** Takes one code point of the set. */
    static final int ONE = 0;
    /** Takes as many code points of the set as lead to a match. */
    static final int RUN = 1;
    /** Goes to {@link #next}, and if that fails to {@link #other}. */
    static final int FORK = 2;
    /** Notes the position as a bound of a group. */
    static final int SAVE = 3;

    static final int ANCHOR = 4;
    static final int MATCH = 5;

    /** The index in {@link #starts} for the end of the text. */
    static final int END_OF_TEXT = 256;

    final int kind;
    final int number;

    /** The bytes at which a match can go on from here. It may hold too many, but not of ASCII for {@link #ONE}. */
    final boolean[] starts;

    Step next = this;
    Step other = this;
    CodePoints set = CodePoints.NONE;

    /** The bytes that may start a code point of the set. */
    boolean[] members;

    Anchor anchor = Anchor.TEXT_START;

    /** The bound that a save writes, or the place of a run or a fork among the marks of a position. */
    int slot;

    /** Whether a shorter run than the longest can lead to a match. */
    boolean givesBack;

    Step(int kind, int number, boolean[] starts) {
        this.kind = kind;
        this.number = number;
        this.starts = starts;
        this.members = starts;
    }
}
