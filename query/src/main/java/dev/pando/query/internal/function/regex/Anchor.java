package dev.pando.query.internal.function.regex;

/** A condition on the characters on either side of a position. */
enum Anchor {
    TEXT_START,
    TEXT_END,
    LINE_START,
    LINE_END,
    WORD_BOUNDARY,
    NO_WORD_BOUNDARY;

    /** All that an anchor needs to know of a character. */
    enum Side {
        EDGE,
        NEWLINE,
        WORD,
        OTHER;

        static Side of(int character) {
            return character == '\n' ? NEWLINE : CodePoints.WORD.contains(character) ? WORD : OTHER;
        }
    }

    boolean holds(Side before, Side after) {
        return switch (this) {
            case TEXT_START -> before == Side.EDGE;
            case TEXT_END -> after == Side.EDGE;
            case LINE_START -> before == Side.EDGE || before == Side.NEWLINE;
            case LINE_END -> after == Side.EDGE || after == Side.NEWLINE;
            case WORD_BOUNDARY -> (before == Side.WORD) != (after == Side.WORD);
            case NO_WORD_BOUNDARY -> (before == Side.WORD) == (after == Side.WORD);
        };
    }
}
