package dev.pando.internal.jdbc;

import dev.pando.core.type.AggregateFunctionType;
import dev.pando.core.type.ArrayType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.EnumType;
import dev.pando.core.type.FixedStringType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.NothingType;
import dev.pando.core.type.StringType;
import dev.pando.core.type.UuidType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** How Pando's types and values look through JDBC. A type is always wide enough for every value. */
final class JdbcTypes {
    private JdbcTypes() {}

    static JDBCType of(DataType declared) {
        DataType type = declared.nonNull();
        if (type instanceof IntegerType integer) {
            return switch (integer) {
                case BOOL -> JDBCType.BOOLEAN;
                case INT8 -> JDBCType.TINYINT;
                case UINT8, INT16 -> JDBCType.SMALLINT;
                case UINT16, INT32 -> JDBCType.INTEGER;
                case UINT32, INT64 -> JDBCType.BIGINT;
                case UINT64 -> JDBCType.NUMERIC;
            };
        }
        if (type instanceof FloatType) {
            return type == FloatType.FLOAT32 ? JDBCType.REAL : JDBCType.DOUBLE;
        }
        if (type instanceof DecimalType) {
            return JDBCType.DECIMAL;
        }
        if (type instanceof StringType || type instanceof FixedStringType || type instanceof EnumType) {
            return JDBCType.VARCHAR;
        }
        if (type instanceof DateType) {
            return JDBCType.DATE;
        }
        if (type instanceof DateTimeType || type instanceof DateTime64Type) {
            return JDBCType.TIMESTAMP;
        }
        if (type instanceof AggregateFunctionType) {
            return JDBCType.VARBINARY;
        }
        return type instanceof ArrayType
                ? JDBCType.ARRAY
                : type instanceof NothingType ? JDBCType.NULL : JDBCType.OTHER;
    }

    /** Returns the class of what {@code getObject} gives. */
    static Class<?> classOf(DataType type) {
        return switch (of(type)) {
            case BOOLEAN -> Boolean.class;
            case TINYINT, SMALLINT, INTEGER -> Integer.class;
            case BIGINT -> Long.class;
            case NUMERIC -> BigInteger.class;
            case REAL -> Float.class;
            case DOUBLE -> Double.class;
            case DECIMAL -> BigDecimal.class;
            case VARCHAR -> String.class;
            case DATE -> Date.class;
            case TIMESTAMP -> Timestamp.class;
            case VARBINARY -> byte[].class;
            case ARRAY -> Array.class;
            default -> type.nonNull() == UuidType.UUID ? UUID.class : Object.class;
        };
    }

    /** Returns the most digits or characters of a value, or 0 if there is no such limit. */
    static int precision(DataType declared) {
        DataType type = declared.nonNull();
        if (type instanceof IntegerType integer) {
            return type == IntegerType.UINT64
                    ? 20
                    : Long.toString(integer.greatestLong()).length();
        }
        if (type instanceof DecimalType decimal) {
            return decimal.precision();
        }
        if (type instanceof FixedStringType fixed) {
            return fixed.length();
        }
        return switch (of(type)) {
            case REAL -> 9;
            case DOUBLE -> 17;
            case DATE -> 10;
            case TIMESTAMP -> scale(type) == 0 ? 19 : 20 + scale(type);
            default -> 0;
        };
    }

    static int scale(DataType type) {
        return type.nonNull() instanceof DecimalType decimal
                ? decimal.scale()
                : type.nonNull() instanceof DateTime64Type time ? time.scale() : 0;
    }

    static boolean isSigned(DataType type) {
        return type.nonNull() instanceof IntegerType integer
                ? integer.isSigned()
                : type.nonNull() instanceof FloatType || type.nonNull() instanceof DecimalType;
    }

    /** Turns a value of the Java API into what {@code getObject} gives. */
    static @Nullable Object toJdbc(@Nullable Object value, DataType type) {
        if (value instanceof LocalDate date) {
            return Date.valueOf(date);
        }
        if (value instanceof Instant instant) {
            return Timestamp.from(instant);
        }
        return value instanceof List<?> elements && type.nonNull() instanceof ArrayType array
                ? new JdbcArray(array.element(), elements)
                : value;
    }

    /** Turns a parameter into a value of the Java API. What can change is copied, since a batch keeps it. */
    @SuppressWarnings("JavaUtilDate") // Callers of JDBC still pass it.
    static @Nullable Object fromJdbc(@Nullable Object value) throws SQLException {
        if (value instanceof java.util.Date time) {
            return time instanceof Date date
                    ? date.toLocalDate()
                    : time instanceof Time ? time.toString() : time.toInstant();
        }
        if (value instanceof Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                entries.put(fromJdbc(entry.getKey()), fromJdbc(entry.getValue()));
            }
            return entries;
        }
        if (value instanceof Array array) {
            return fromJdbc(array.getArray());
        }
        if (value instanceof Object[] || value instanceof Collection) {
            List<@Nullable Object> elements = new ArrayList<>();
            for (Object element : value instanceof Collection<?> collection ? collection.toArray() : (Object[]) value) {
                elements.add(fromJdbc(element));
            }
            return elements;
        }
        return value != null && value.getClass().isArray() ? copyOfPrimitives(value) : value;
    }

    private static Object copyOfPrimitives(Object array) {
        int length = java.lang.reflect.Array.getLength(array);
        Object copy = java.lang.reflect.Array.newInstance(array.getClass().getComponentType(), length);
        System.arraycopy(array, 0, copy, 0, length);
        return copy;
    }
}
