package dev.pando.internal.jdbc;

import dev.pando.core.type.DataType;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The value of an Array column. */
record JdbcArray(DataType element, List<?> values) implements Array {
    @Override
    public String getBaseTypeName() {
        return element.toString();
    }

    @Override
    public int getBaseType() {
        return JdbcTypes.of(element).getVendorTypeNumber();
    }

    @Override
    public Object getArray() {
        return elementsOf(values.stream());
    }

    @Override
    public Object getArray(Map<String, Class<?>> map) {
        return getArray();
    }

    @Override
    public Object getArray(long index, int count) throws SQLException {
        if (index < 1 || count < 0) {
            throw SqlErrors.misuse("An array starts at 1, and has no %d elements from %d".formatted(count, index));
        }
        return elementsOf(values.stream().skip(index - 1).limit(count));
    }

    @Override
    public Object getArray(long index, int count, Map<String, Class<?>> map) throws SQLException {
        return getArray(index, count);
    }

    @Override
    public ResultSet getResultSet() throws SQLException {
        throw SqlErrors.unsupported("an array as a result set");
    }

    @Override
    public ResultSet getResultSet(Map<String, Class<?>> map) throws SQLException {
        return getResultSet();
    }

    @Override
    public ResultSet getResultSet(long index, int count) throws SQLException {
        return getResultSet();
    }

    @Override
    public ResultSet getResultSet(long index, int count, Map<String, Class<?>> map) throws SQLException {
        return getResultSet();
    }

    @Override
    public void free() {}

    @Override
    public String toString() {
        return values.toString();
    }

    private Object[] elementsOf(Stream<?> chosen) {
        Object[] elements =
                chosen.map(value -> JdbcTypes.toJdbc(value, element)).toArray();
        Class<?> type = JdbcTypes.classOf(element);
        return Stream.of(elements).allMatch(value -> value == null || type.isInstance(value))
                ? Arrays.copyOf(elements, elements.length, type.arrayType().asSubclass(Object[].class))
                : elements;
    }
}
