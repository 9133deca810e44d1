package dev.pando.mergetree.internal.schema;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Block;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.column.WideColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.SipHash;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.IpType;
import dev.pando.core.type.MapType;
import dev.pando.core.type.UuidType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Names partitions as ClickHouse does: by their values if all are integers or dates, and otherwise by a hash. */
public final class PartitionIds {
    // The hash covers each value after the number that ClickHouse gives its kind.
    private static final int NULL = 0;
    private static final int UNSIGNED = 1;
    private static final int SIGNED = 2;
    private static final int FLOAT = 3;
    private static final int UUID_KIND = 4;
    private static final int STRING = 16;
    private static final int ARRAY = 17;
    private static final int TUPLE = 18;
    private static final int DECIMAL_32 = 19;
    private static final int DECIMAL_64 = 20;
    private static final int DECIMAL_128 = 21;
    private static final int MAP = 26;
    private static final int IPV4 = 30;

    private PartitionIds() {}

    /** Returns the id of a partition, given a row with a column for each element of the partition key. */
    public static String of(Block value) {
        if (value.columnCount() == 0) {
            return "all";
        }
        List<Column> columns = value.columns().stream().map(Column::flat).toList();
        List<Optional<String>> texts =
                columns.stream().map(PartitionIds::digits).toList();
        if (texts.stream().allMatch(Optional::isPresent)) {
            return texts.stream().map(Optional::orElseThrow).collect(Collectors.joining("-"));
        }
        ByteWriter hashed = new ByteWriter();
        columns.forEach(column -> write(hashed, column, 0));
        return HexFormat.of().formatHex(SipHash.hash128(hashed.toByteArray()));
    }

    /** Returns the id of the partition that a statement names by its values. */
    public static String of(TableSchema schema, List<Expression.Constant> values) {
        List<Expression> key = schema.partitionKey().elements();
        if (values.size() != key.size()) {
            throw new PandoException(
                    ErrorCode.INVALID_PARTITION_VALUE,
                    "The partition key %s takes %d values, not %d"
                            .formatted(schema.definition().keys().partition(), key.size(), values.size()));
        }
        ExpressionCompiler compiler = schema.compiler();
        List<Expression> casts = IntStream.range(0, key.size())
                .mapToObj(i -> compiler.cast(values.get(i), key.get(i).type()))
                .toList();
        Block converted = compiler.evaluator(casts, List.of()).evaluate(new Block(List.of(), 1));
        for (int i = 0; i < key.size(); i++) {
            // A number that wrapped around would name some other partition, which the statement might then drop.
            Object given = values.get(i).value().get(0);
            if (key.get(i).type().nonNull() instanceof IntegerType
                    && converted.column(i).get(0) instanceof Number taken
                    && (given instanceof Number || given instanceof String)
                    && !isSameNumber(given.toString(), taken)) {
                throw new PandoException(
                        ErrorCode.INVALID_PARTITION_VALUE,
                        "The partition value %s does not fit %s"
                                .formatted(given, key.get(i).type()));
            }
        }
        return of(converted);
    }

    private static boolean isSameNumber(String text, Number number) {
        try {
            return new BigDecimal(text).compareTo(new BigDecimal(number.toString())) == 0;
        } catch (NumberFormatException notANumber) {
            return false;
        }
    }

    private static Optional<String> digits(Column column) {
        Column present = column instanceof NullableColumn nullable && !column.isNull(0) ? nullable.values() : column;
        if (!(present instanceof LongColumn longs)
                || longs.type() instanceof DecimalType
                || longs.type() instanceof DateTime64Type) {
            return Optional.empty();
        }
        long value = longs.values()[0];
        if (column.type() == DateType.DATE) {
            return Optional.of(LocalDate.ofEpochDay(value).format(DateTimeFormatter.BASIC_ISO_DATE));
        }
        return Optional.of(longs.isUnsigned64() ? Long.toUnsignedString(value) : Long.toString(value));
    }

    private static void write(ByteWriter out, Column column, int row) {
        if (column.isNull(row)) {
            out.writeByte(NULL);
        } else if (column instanceof NullableColumn nullable) {
            write(out, nullable.values(), row);
        } else if (column instanceof LongColumn longs) {
            writeLong(out, longs.type(), longs.values()[row]);
        } else if (column instanceof DoubleColumn doubles) {
            // The two zeros are one value of a key, so they get one id.
            out.writeByte(FLOAT);
            out.writeLong(Double.doubleToLongBits(doubles.values()[row] + 0.0));
        } else if (column instanceof WideColumn wide) {
            writeWide(out, wide, row);
        } else if (column instanceof BytesColumn strings) {
            writeString(out, strings.toBytes(row));
        } else if (column instanceof ArrayColumn arrays) {
            out.writeByte(arrays.type() instanceof MapType ? MAP : ARRAY);
            out.writeLong(arrays.length(row));
            for (int element = arrays.offsets()[row]; element < arrays.offsets()[row + 1]; element++) {
                write(out, arrays.elements(), element);
            }
        } else {
            List<Column> elements = ((TupleColumn) column).elements();
            out.writeByte(TUPLE);
            out.writeLong(elements.size());
            elements.forEach(element -> write(out, element, row));
        }
    }

    private static void writeLong(ByteWriter out, DataType type, long value) {
        if (type == IpType.IPV4 || (type instanceof DecimalType decimal && decimal.bits() == Integer.SIZE)) {
            out.writeByte(type == IpType.IPV4 ? IPV4 : DECIMAL_32);
            out.writeInt((int) value);
            return;
        }
        if (type instanceof DecimalType || type instanceof DateTime64Type) {
            out.writeByte(DECIMAL_64);
        } else {
            boolean isUnsigned = type instanceof IntegerType integer
                    ? !integer.isSigned()
                    : type == DateType.DATE || type instanceof DateTimeType;
            out.writeByte(isUnsigned ? UNSIGNED : SIGNED);
        }
        out.writeLong(value);
    }

    private static void writeWide(ByteWriter out, WideColumn column, int row) {
        if (column.type() == IpType.IPV6) {
            writeString(out, column.toBytes(row));
        } else if (column.type() == UuidType.UUID) {
            out.writeByte(UUID_KIND);
            out.writeLong(column.highs()[row]);
            out.writeLong(column.lows()[row]);
        } else {
            out.writeByte(DECIMAL_128);
            out.writeLong(column.lows()[row]);
            out.writeLong(column.highs()[row]);
        }
    }

    private static void writeString(ByteWriter out, byte[] bytes) {
        out.writeByte(STRING);
        out.writeLong(bytes.length);
        out.write(bytes, 0, bytes.length);
    }
}
