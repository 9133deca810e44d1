package dev.pando.query.internal.format.json;

import dev.pando.core.type.Field;
import dev.pando.query.internal.format.HeaderMapping;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What surrounds the rows of a JSON input. */
enum Framing {
    /** Nothing: rows follow each other, with commas or without. */
    BARE,
    /** One array. */
    ARRAY,
    /** One object, in which each row has a key. */
    KEYED,
    /** The array {@code data} of an object that starts with {@code meta}. */
    DOCUMENT;

    /**
     * The start of an input.
     *
     * @param declared the columns that a document's {@code meta} lists
     */
    record Start(Framing framing, List<Field> declared) {}

    /** Passes over what comes before the first row. */
    static Start readStart(JsonScanner json, JsonLayout layout) {
        if (json.isAtEnd()) {
            return new Start(BARE, List.of());
        }
        if (layout.isKeyed()) {
            json.expect('{');
            return new Start(KEYED, List.of());
        }
        Optional<List<Field>> declared = layout.mayBeDocument() ? readMeta(json) : Optional.empty();
        if (declared.isPresent()) {
            json.expect('[');
            return new Start(DOCUMENT, declared.get());
        }
        return new Start(layout.mayBeInArray() && json.accept('[') ? ARRAY : BARE, List.of());
    }

    /** Passes over the start of a document as far as the value of {@code data}, or over nothing if it is none. */
    static Optional<List<Field>> readMeta(JsonScanner json) {
        int start = json.position;
        List<String> names = new ArrayList<>();
        List<String> types = new ArrayList<>();
        if (json.accept('{') && acceptKey(json, "meta") && json.accept('[')) {
            while (json.peek() == '{') {
                readColumn(json, names, types);
                json.accept(',');
            }
            if (!names.isEmpty()
                    && names.size() == types.size()
                    && json.accept(']')
                    && json.accept(',')
                    && acceptKey(json, "data")) {
                return HeaderMapping.declaredColumns(names, types, true);
            }
        }
        json.position = start;
        return Optional.empty();
    }

    private static void readColumn(JsonScanner json, List<String> names, List<String> types) {
        for (boolean more = json.open('{'); more; more = json.hasNext('{')) {
            json.readKey();
            boolean isName = json.isWord("name");
            if ((isName || json.isWord("type")) && json.peek() == '"') {
                json.readString();
                (isName ? names : types).add(json.toText());
            } else {
                json.skipValue();
            }
        }
    }

    private static boolean acceptKey(JsonScanner json, String key) {
        if (json.peek() != '"') {
            return false;
        }
        json.readKey();
        return json.isWord(key);
    }

    /** Returns whether a token ends the rows. */
    boolean endsAt(byte token) {
        return token == (this == BARE ? ';' : this == KEYED ? '}' : ']');
    }

    /** Reads what follows the last row, so that an input which was cut short between two rows is refused. */
    Framing readEnd(JsonScanner json) {
        if (this != BARE) {
            json.expect(this == KEYED ? '}' : ']');
        }
        requireEnd(json, this == DOCUMENT);
        return this;
    }

    /** Fails unless the input ends, after the rest of a document if it is in one. */
    static void requireEnd(JsonScanner json, boolean isInDocument) {
        while (isInDocument && json.hasNext('{')) {
            json.readKey();
            json.skipValue();
        }
        if (!json.isAtEnd() && !(json.accept(';') && json.isAtEnd())) {
            throw json.expected("the end of the data");
        }
    }
}
