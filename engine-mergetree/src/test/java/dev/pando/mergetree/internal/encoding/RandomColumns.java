package dev.pando.mergetree.internal.encoding;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.column.WideColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.ColumnCodec;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.EnumType;
import dev.pando.core.type.FixedStringType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.TupleType;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Seeded columns of any type, in the shapes that the encodings tell apart. */
public final class RandomColumns {
    public static final List<String> EVERY_TYPE = List.of(
            "UInt8",
            "UInt16",
            "UInt32",
            "UInt64",
            "Int8",
            "Int16",
            "Int32",
            "Int64",
            "Bool",
            "Float32",
            "Float64",
            "Decimal(9, 2)",
            "Decimal(18, 4)",
            "Decimal(38, 10)",
            "String",
            "FixedString(3)",
            "Date",
            "Date32",
            "DateTime",
            "DateTime64(3)",
            "Enum8('b' = -3, 'a' = 5)",
            "UUID",
            "IPv4",
            "IPv6",
            "Nullable(Int64)",
            "Nullable(Float64)",
            "Nullable(String)",
            "Nullable(UUID)",
            "Nullable(Enum8('b' = -3, 'a' = 5))",
            "LowCardinality(String)",
            "LowCardinality(Nullable(String))",
            "Array(UInt16)",
            "Array(Array(Nullable(String)))",
            "Tuple(a UInt8, b String)",
            "Map(String, Float64)",
            "SimpleAggregateFunction(sum, UInt64)");

    private static final double[] ODD_FLOATS = {
        Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, -0.0, 0.0, 1e30
    };

    private final Random random;

    public RandomColumns(long seed) {
        random = new Random(seed);
    }

    /** Returns the plain encoding of a column, which is equal exactly when the values are. */
    public static byte[] valuesOf(Column column) {
        ByteWriter out = new ByteWriter();
        ColumnCodec.write(out, column);
        return out.toByteArray();
    }

    /** Returns a flat column that has random values under its NULLs. */
    public Column column(DataType declared, int rows) {
        DataType type = declared.plain();
        long[] numbers = numbers(rows);
        return switch (type.representation()) {
            case LONG ->
                new LongColumn(
                        type,
                        Arrays.stream(numbers).map(number -> fit(type, number)).toArray());
            case DOUBLE -> floats(type, numbers);
            case WIDE ->
                new WideColumn(
                        type, Arrays.stream(numbers).map(number -> number >> 4).toArray(), numbers(rows), rows);
            case BYTES -> strings(type, numbers);
            case NULLABLE -> {
                boolean[] nulls = new boolean[rows];
                IntStream.range(0, rows).forEach(row -> nulls[row] = numbers[row] % 3 == 0);
                yield new NullableColumn(column(type.nonNull(), rows), nulls);
            }
            case ARRAY -> {
                int[] offsets = new int[rows + 1];
                IntStream.range(0, rows)
                        .forEach(row -> offsets[row + 1] = offsets[row] + Math.floorMod(numbers[row], 4));
                yield new ArrayColumn(type, column(ArrayColumn.elementType(type), offsets[rows]), offsets, rows);
            }
            case TUPLE ->
                new TupleColumn(
                        type,
                        ((TupleType) type)
                                .elements().stream()
                                        .map(element -> column(element, rows))
                                        .toList(),
                        rows);
        };
    }

    private long[] numbers(int rows) {
        int shift = random.nextInt(64);
        long base = random.nextBoolean() ? random.nextLong() : 0;
        long[] few = random.longs(1 + random.nextInt(40)).toArray();
        int shape = random.nextInt(7);
        return IntStream.range(0, rows)
                .mapToLong(row -> switch (shape) {
                    case 0 -> base;
                    case 1 -> base + 1000L * row + random.nextInt(5);
                    case 2 -> few[row / 50 % few.length];
                    case 3 -> random.nextInt(20) == 0 ? random.nextLong() : base;
                    case 4 -> few[random.nextInt(few.length)];
                    default -> base + (random.nextLong() >> shift);
                })
                .toArray();
    }

    private static long fit(DataType type, long number) {
        if (type instanceof IntegerType integer) {
            return integer == IntegerType.BOOL ? number & 1 : integer.wrap(number);
        }
        if (type instanceof EnumType names) {
            return names.elements()
                    .get(Math.floorMod(number, names.elements().size()))
                    .value();
        }
        return Math.floorMod(number, type instanceof DateType ? 1L << 16 : 1_000_000_000L);
    }

    private Column floats(DataType type, long[] numbers) {
        int shape = random.nextInt(3);
        double divisor = Math.pow(10, random.nextInt(8));
        return new DoubleColumn(
                type,
                Arrays.stream(numbers)
                        .mapToDouble(number -> switch (shape) {
                            case 0 -> (double) (number % 1_000_000) / divisor;
                            case 1 -> Math.sin((double) number);
                            default -> ODD_FLOATS[Math.floorMod(number, ODD_FLOATS.length)];
                        })
                        .map(value -> type == FloatType.FLOAT32 ? (float) value : value)
                        .toArray());
    }

    private static Column strings(DataType type, long[] numbers) {
        BytesColumn.Builder strings = new BytesColumn.Builder(type, numbers.length);
        for (long number : numbers) {
            byte[] text = ("\0é" + number).repeat(Math.floorMod(number, 3)).getBytes(UTF_8);
            strings.append(
                    text,
                    0,
                    type instanceof FixedStringType fixed ? Math.min(text.length, fixed.length()) : text.length);
        }
        return strings.build();
    }
}
