package dev.pando.query.internal.format.json;

/**
 * How a format of the family lays its rows out.
 *
 * @param hasStrings whether every value is written as a string of its plain text
 * @param headerRows arrays of names, and then of types, before the rows
 */
record JsonLayout(Kind kind, boolean hasStrings, int headerRows) {
    enum Kind {
        /** An object for each row. */
        OBJECTS,
        /** The same, over several lines. */
        INDENTED_OBJECTS,
        /** An array for each row. */
        ARRAYS,
        /** One object, with an object for each row. */
        KEYED_OBJECTS,
        /** One object with the columns, the rows as objects, and counts. */
        DOCUMENT,
        /** The same, with the rows as arrays. */
        COMPACT_DOCUMENT,
        /** Objects, each of which is read as one string. */
        TEXTS
    }

    static JsonLayout of(Kind kind) {
        return new JsonLayout(kind, false, 0);
    }

    boolean isKeyed() {
        return kind == Kind.KEYED_OBJECTS;
    }

    boolean mayBeDocument() {
        return kind == Kind.DOCUMENT || kind == Kind.COMPACT_DOCUMENT;
    }

    boolean mayBeInArray() {
        return kind != Kind.ARRAYS;
    }

    /** Returns whether a row that starts with {@code token} is read by position. A file called .json may be either. */
    boolean isArrayRow(byte token) {
        return kind == Kind.ARRAYS || (mayBeDocument() && token == '[');
    }
}
