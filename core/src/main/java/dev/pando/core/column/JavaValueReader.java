package dev.pando.core.column;

import dev.pando.core.type.AggregateFunctionType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.EnumType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.IpType;
import dev.pando.core.type.MapType;
import dev.pando.core.type.NothingType;
import dev.pando.core.type.UuidType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns one value of a column into the Java object that {@link Column#get} documents. */
final class JavaValueReader {
    private JavaValueReader() {}

    static @Nullable Object read(Column source, int sourceRow) {
        Column column = source.base();
        int row = source.baseRow(sourceRow);
        DataType type = column.type();
        return switch (type.representation()) {
            case LONG -> fromLong(type, ((LongColumn) column).values()[row]);
            case DOUBLE -> fromDouble(type, ((DoubleColumn) column).values()[row]);
            case WIDE -> fromWide((WideColumn) column, row);
            case BYTES ->
                type instanceof AggregateFunctionType
                        ? ((BytesColumn) column).toBytes(row)
                        : ((BytesColumn) column).toText(row);
            case NULLABLE -> column.isNull(row) ? null : read(((NullableColumn) column).values(), row);
            case ARRAY -> fromArray((ArrayColumn) column, row);
            case TUPLE ->
                ((TupleColumn) column)
                        .elements().stream().map(element -> read(element, row)).toList();
        };
    }

    private static @Nullable Object fromLong(DataType type, long value) {
        if (type instanceof IntegerType integer) {
            return switch (integer) {
                case BOOL -> Boolean.valueOf(value != 0);
                case UINT64 -> new BigInteger(Long.toUnsignedString(value));
                case UINT32, INT64 -> Long.valueOf(value);
                case UINT8, UINT16, INT8, INT16, INT32 -> Integer.valueOf((int) value);
            };
        }
        if (type instanceof DecimalType decimal) {
            return BigDecimal.valueOf(value, decimal.scale());
        }
        if (type instanceof DateType) {
            return LocalDate.ofEpochDay(value);
        }
        if (type instanceof DateTimeType) {
            return Instant.ofEpochSecond(value);
        }
        if (type instanceof DateTime64Type time) {
            long ticks = time.ticksPerSecond();
            return Instant.ofEpochSecond(
                    Math.floorDiv(value, ticks), Math.floorMod(value, ticks) * (1_000_000_000 / ticks));
        }
        if (type instanceof EnumType enumType) {
            return enumType.nameOf(value);
        }
        if (type == IpType.IPV4) {
            return address(
                    ByteBuffer.allocate(Integer.BYTES).putInt((int) value).array());
        }
        return type == NothingType.NOTHING ? null : Long.valueOf(value);
    }

    private static Object fromDouble(DataType type, double value) {
        if (type == FloatType.FLOAT32) {
            return (float) value;
        }
        return value;
    }

    private static Object fromWide(WideColumn column, int row) {
        if (column.type() instanceof DecimalType decimal) {
            return new BigDecimal(column.toBigInteger(row), decimal.scale());
        }
        if (column.type() == UuidType.UUID) {
            return new UUID(column.highs()[row], column.lows()[row]);
        }
        return address(column.toBytes(row));
    }

    private static Object fromArray(ArrayColumn column, int row) {
        int from = column.offsets()[row];
        int to = column.offsets()[row + 1];
        if (column.type() instanceof MapType) {
            List<Column> pair = ((TupleColumn) column.elements()).elements();
            Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
            for (int i = from; i < to; i++) {
                // A lookup in SQL finds the first of repeated keys.
                map.putIfAbsent(read(pair.get(0), i), read(pair.get(1), i));
            }
            return Collections.unmodifiableMap(map);
        }
        return IntStream.range(from, to)
                .mapToObj(i -> read(column.elements(), i))
                .toList();
    }

    private static InetAddress address(byte[] bytes) {
        try {
            return InetAddress.getByAddress(bytes);
        } catch (UnknownHostException e) {
            throw new IllegalArgumentException("An address has 4 or 16 bytes, not " + bytes.length, e);
        }
    }
}
