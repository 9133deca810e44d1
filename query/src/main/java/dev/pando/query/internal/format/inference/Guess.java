package dev.pando.query.internal.format.inference;

import dev.pando.core.type.DataType;
import dev.pando.core.type.TupleType;
import dev.pando.core.type.Types;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What is known of the type of the values that have been seen in one place. */
public final class Guess {
    private static final int MAX_DEPTH = 32;
    private static final int MAX_ELEMENTS = 1000;

    /** The kinds of value. Among the numbers, and among the times, a later one holds an earlier one. */
    enum Kind {
        UNKNOWN,
        BOOL,
        INTEGER,
        FLOAT,
        DATE,
        DATE_TIME,
        DATE_TIME64,
        STRING,
        ARRAY,
        MAP,
        TUPLE,
        OBJECT,
        /** Values that only their text can hold. */
        MIXED;

        boolean isNumber() {
            return this == INTEGER || this == FLOAT;
        }

        boolean isQuoted() {
            return compareTo(DATE) >= 0 && compareTo(STRING) <= 0;
        }
    }

    private final boolean isJson;
    private final int depth;
    private final Map<String, Guess> parts = new TreeMap<>();
    private Kind kind = Kind.UNKNOWN;
    private int tupleSize = -1;
    private boolean hasNull;

    private boolean hasNegative;
    private boolean exceedsSigned;

    /** In JSON a string holds any value as its text, even inside an array, and a number holds a Bool. */
    Guess(boolean isJson, int depth) {
        this.isJson = isJson;
        this.depth = depth;
    }

    public void addNull() {
        hasNull = true;
    }

    /** Notes an array, and returns the guess of its elements unless the values have turned out to be mixed. */
    public Optional<Guess> addArray() {
        return part(Kind.ARRAY, "");
    }

    /** Notes a key of an object, and returns the guess of its values, as {@link #addArray} does. */
    public Optional<Guess> addKey(String key) {
        return part(Kind.OBJECT, key);
    }

    public void addEmptyObject() {
        add(Kind.OBJECT);
    }

    /** Returns whether a value other than a string has been seen, and no string. */
    public boolean isTyped() {
        return kind != Kind.UNKNOWN && kind != Kind.STRING && kind != Kind.MIXED;
    }

    boolean isUnknown() {
        return kind == Kind.UNKNOWN;
    }

    void add(Kind seen) {

        boolean areAlike = (kind.isNumber() && seen.isNumber())
                || (kind.isQuoted() && seen.isQuoted())
                || (isJson && ((kind == Kind.BOOL && seen.isNumber()) || (kind.isNumber() && seen == Kind.BOOL)));
        if (kind == Kind.UNKNOWN || kind == seen || areAlike) {
            kind = kind.compareTo(seen) < 0 ? seen : kind;
        } else {
            kind = Kind.MIXED;
        }
    }

    void addInteger(boolean isNegative, boolean isPastSigned) {
        hasNegative |= isNegative;
        exceedsSigned |= isPastSigned;
        add(Kind.INTEGER);
    }

    void addTuple(int size) {
        add(tupleSize < 0 || tupleSize == size ? Kind.TUPLE : Kind.MIXED);
        tupleSize = size;
    }

    Optional<Guess> part(Kind container, String name) {
        add(depth < MAX_DEPTH && parts.size() < MAX_ELEMENTS ? container : Kind.MIXED);
        return kind == container
                ? Optional.of(parts.computeIfAbsent(name, unused -> new Guess(isJson, depth + 1)))
                : Optional.empty();
    }

    /** Returns a column's type; {@code nullability} is the value of {@link FormatSettings#INFER_NULLABLE}. */
    DataType type(int nullability) {
        return exactType(nullability).orElseGet(() -> scalar(Types.STRING, nullability));
    }

    private Optional<DataType> exactType(int nullability) {
        if (kind == Kind.ARRAY || kind == Kind.MAP || kind == Kind.TUPLE || kind == Kind.OBJECT) {
            return compositeType(nullability);
        }
        return Optional.ofNullable(
                        switch (kind) {
                            case BOOL -> Types.BOOL;
                            case INTEGER -> !exceedsSigned ? Types.INT64 : hasNegative ? null : Types.UINT64;
                            case FLOAT -> Types.FLOAT64;
                            case DATE -> Types.DATE;
                            case DATE_TIME -> Types.DATE_TIME;
                            case DATE_TIME64 -> Types.dateTime64(9);
                            case STRING -> Types.STRING;
                            default -> null;
                        })
                .map(type -> scalar(type, nullability));
    }

    private Optional<DataType> compositeType(int nullability) {
        List<DataType> types = parts.values().stream()
                .flatMap(part -> isJson ? Stream.of(part.type(nullability)) : part.exactType(nullability).stream())
                .toList();
        if (types.isEmpty() || types.size() < parts.size() || (kind == Kind.MAP && types.size() < 2)) {
            return Optional.empty();
        }
        return Optional.of(
                switch (kind) {
                    case ARRAY -> Types.array(types.get(0));
                    case MAP -> Types.map(types.get(0).nonNull(), types.get(1));
                    case TUPLE -> new TupleType(types);
                    default -> new TupleType(types, List.copyOf(parts.keySet()));
                });
    }

    private DataType scalar(DataType type, int nullability) {
        return nullability == 0 || (nullability == 2 && !hasNull) ? type : Types.nullable(type);
    }
}
