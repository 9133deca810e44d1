package dev.pando.internal.jdbc;

import dev.pando.Appender;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The current values of a prepared statement's parameters, numbered from 1. Numbers are not boxed on their way into a batch. */
final class ParameterValues {
    private enum Kind {
        UNSET,
        LONG,
        DOUBLE,
        OBJECT
    }

    private final Kind[] kinds;
    private final long[] numbers;
    private final @Nullable Object[] objects;

    ParameterValues(int count) {
        kinds = new Kind[count];
        numbers = new long[count];
        objects = new Object[count];
        clear();
    }

    void setLong(int index, long value) throws SQLException {
        numbers[place(index, Kind.LONG)] = value;
    }

    void setDouble(int index, double value) throws SQLException {
        numbers[place(index, Kind.DOUBLE)] = Double.doubleToRawLongBits(value);
    }

    void setObject(int index, @Nullable Object value) throws SQLException {
        objects[place(index, Kind.OBJECT)] = JdbcTypes.fromJdbc(value);
    }

    void clear() {
        Arrays.fill(kinds, Kind.UNSET);
        Arrays.fill(objects, null);
    }

    void checkComplete() throws SQLException {
        for (int at = 0; at < kinds.length; at++) {
            if (kinds[at] == Kind.UNSET) {
                throw new SQLException("Parameter %d has no value".formatted(at + 1), "07001");
            }
        }
    }

    void appendTo(Appender row) {
        for (int at = 0; at < kinds.length; at++) {
            switch (kinds[at]) {
                case LONG -> row.append(numbers[at]);
                case DOUBLE -> row.append(Double.longBitsToDouble(numbers[at]));
                default -> row.append(objects[at]);
            }
        }
    }

    List<@Nullable Object> toList() throws SQLException {
        checkComplete();
        return IntStream.range(0, kinds.length)
                .<@Nullable Object>mapToObj(at -> switch (kinds[at]) {
                    case LONG -> Long.valueOf(numbers[at]);
                    case DOUBLE -> Double.valueOf(Double.longBitsToDouble(numbers[at]));
                    default -> objects[at];
                })
                .toList();
    }

    private int place(int index, Kind kind) throws SQLException {
        if (index < 1 || index > kinds.length) {
            throw new SQLException(
                    "The statement has %d parameters, and so none numbered %d".formatted(kinds.length, index), "07009");
        }
        kinds[index - 1] = kind;
        return index - 1;
    }
}
