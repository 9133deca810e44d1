package dev.pando.cli.internal.parquet;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.column.WideColumn;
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
import dev.pando.core.type.IntervalType;
import dev.pando.core.type.IpType;
import dev.pando.core.type.MapType;
import dev.pando.core.type.NothingType;
import dev.pando.core.type.StringType;
import dev.pando.core.type.TupleType;
import dev.pando.core.type.UuidType;
import dev.pando.query.internal.value.Digits;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** The Parquet type of a column, which is the one that ClickHouse chooses, and how a value is written as it. */
record FieldWriter(Type type, Values values) {
    /** Writes one value, which is not NULL, of a flat column. */
    interface Values {
        void write(Column column, int row, RecordConsumer out);
    }

    static FieldWriter of(String name, DataType declared) {
        DataType type = declared.nonNull();
        Repetition repetition =
                declared.isNullable() || type instanceof NothingType ? Repetition.OPTIONAL : Repetition.REQUIRED;
        if (type instanceof ArrayType array) {
            return repeated(name, LogicalTypeAnnotation.listType(), "list", List.of(of("element", array.element())));
        }
        if (type instanceof MapType map) {
            return repeated(
                    name,
                    LogicalTypeAnnotation.mapType(),
                    "key_value",
                    List.of(of("key", map.key()), of("value", map.value())));
        }
        if (type instanceof TupleType tuple && !tuple.elements().isEmpty()) {
            List<FieldWriter> fields = IntStream.range(0, tuple.elements().size())
                    .mapToObj(i -> of(
                            tuple.names().isEmpty()
                                    ? Integer.toString(i + 1)
                                    : tuple.names().get(i),
                            tuple.elements().get(i)))
                    .toList();
            return new FieldWriter(new GroupType(repetition, name, typesOf(fields)), (column, row, out) -> {
                out.startGroup();
                writeFields(fields, ((TupleColumn) column).elements(), row, out);
                out.endGroup();
            });
        }
        return new Leaf(name, repetition).of(type);
    }

    static List<Type> typesOf(List<FieldWriter> fields) {
        return fields.stream().map(FieldWriter::type).toList();
    }

    static void writeFields(List<FieldWriter> fields, List<Column> columns, int row, RecordConsumer out) {
        for (int i = 0; i < fields.size(); i++) {
            fields.get(i).write(i, columns.get(i), row, out);
        }
    }

    private void write(int position, Column column, int row, RecordConsumer out) {
        if (!column.isNull(row)) {
            out.startField(type.getName(), position);
            values.write(column instanceof NullableColumn nullable ? nullable.values() : column, row, out);
            out.endField(type.getName(), position);
        }
    }

    private static FieldWriter repeated(
            String name, LogicalTypeAnnotation kind, String itemName, List<FieldWriter> fields) {
        Type type = Types.requiredGroup()
                .as(kind)
                .addField(new GroupType(Repetition.REPEATED, itemName, typesOf(fields)))
                .named(name);
        return new FieldWriter(type, (column, row, out) -> {
            ArrayColumn arrays = (ArrayColumn) column;
            out.startGroup();
            if (arrays.length(row) > 0) {
                out.startField(itemName, 0);
                for (int i = arrays.offsets()[row]; i < arrays.offsets()[row + 1]; i++) {
                    out.startGroup();
                    if (fields.size() == 1) {
                        fields.get(0).write(0, arrays.elements(), i, out);
                    } else {
                        writeFields(fields, ((TupleColumn) arrays.elements()).elements(), i, out);
                    }
                    out.endGroup();
                }
                out.endField(itemName, 0);
            }
            out.endGroup();
        });
    }

    private record Leaf(String name, Repetition repetition) {
        FieldWriter of(DataType type) {
            if (type == IntegerType.BOOL) {
                return as(
                        PrimitiveTypeName.BOOLEAN,
                        0,
                        null,
                        (column, row, out) -> out.addBoolean(longAt(column, row) != 0));
            }
            if (type instanceof IntegerType integer) {
                return integer(integer.bits(), LogicalTypeAnnotation.intType(integer.bits(), integer.isSigned()));
            }
            if (type instanceof FloatType) {
                return type == FloatType.FLOAT32
                        ? as(
                                PrimitiveTypeName.FLOAT,
                                0,
                                null,
                                (column, row, out) -> out.addFloat((float) ((DoubleColumn) column).values()[row]))
                        : as(
                                PrimitiveTypeName.DOUBLE,
                                0,
                                null,
                                (column, row, out) -> out.addDouble(((DoubleColumn) column).values()[row]));
            }
            if (type instanceof DecimalType decimal) {
                LogicalTypeAnnotation logical = LogicalTypeAnnotation.decimalType(decimal.scale(), decimal.precision());
                return decimal.bits() == 128 ? wide(logical) : integer(decimal.bits(), logical);
            }
            if (type instanceof DateTimeType || type instanceof DateTime64Type) {
                return time(type instanceof DateTime64Type time ? time.scale() : 0);
            }
            if (type instanceof EnumType enumType) {
                List<Binary> names = enumType.elements().stream()
                        .map(element -> Binary.fromString(element.name()))
                        .toList();
                return as(
                        PrimitiveTypeName.BINARY,
                        0,
                        LogicalTypeAnnotation.enumType(),
                        (column, row, out) -> out.addBinary(names.get(enumType.positionOf(longAt(column, row)))));
            }
            if (type instanceof FixedStringType fixed) {
                return as(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY, fixed.length(), null, Leaf::writeBytes);
            }
            if (type instanceof StringType || type instanceof AggregateFunctionType) {
                return as(
                        PrimitiveTypeName.BINARY,
                        0,
                        type instanceof StringType ? LogicalTypeAnnotation.stringType() : null,
                        Leaf::writeBytes);
            }
            if (type instanceof DateType || type == IpType.IPV4) {
                return integer(
                        32,
                        type instanceof DateType
                                ? LogicalTypeAnnotation.dateType()
                                : LogicalTypeAnnotation.intType(32, false));
            }
            if (type instanceof UuidType || type == IpType.IPV6) {
                return wide(type instanceof UuidType ? LogicalTypeAnnotation.uuidType() : null);
            }
            if (type instanceof NothingType || type instanceof IntervalType) {
                return integer(type instanceof NothingType ? 32 : 64, null);
            }
            throw new PandoException(
                    ErrorCode.UNKNOWN_TYPE, "Parquet has no type for column %s, a %s".formatted(name, type));
        }

        private FieldWriter integer(int bits, @Nullable LogicalTypeAnnotation logical) {
            return bits <= 32
                    ? as(
                            PrimitiveTypeName.INT32,
                            0,
                            logical,
                            (column, row, out) -> out.addInteger((int) longAt(column, row)))
                    : as(PrimitiveTypeName.INT64, 0, logical, (column, row, out) -> out.addLong(longAt(column, row)));
        }

        private FieldWriter wide(@Nullable LogicalTypeAnnotation logical) {
            return as(
                    PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY,
                    16,
                    logical,
                    (column, row, out) ->
                            out.addBinary(Binary.fromConstantByteArray(((WideColumn) column).toBytes(row))));
        }

        private FieldWriter time(int scale) {
            int written = scale <= 3 ? 3 : scale <= 6 ? 6 : 9;
            LogicalTypeAnnotation.TimeUnit unit = written == 3
                    ? LogicalTypeAnnotation.TimeUnit.MILLIS
                    : written == 6 ? LogicalTypeAnnotation.TimeUnit.MICROS : LogicalTypeAnnotation.TimeUnit.NANOS;
            long factor = Digits.power(written - scale);
            return as(
                    PrimitiveTypeName.INT64, 0, LogicalTypeAnnotation.timestampType(true, unit), (column, row, out) -> {
                        long ticks = longAt(column, row);
                        if (ticks * factor / factor != ticks) {
                            throw new PandoException(
                                    ErrorCode.DECIMAL_OVERFLOW,
                                    "A time in column %s does not fit Parquet's %s".formatted(name, unit));
                        }
                        out.addLong(ticks * factor);
                    });
        }

        private FieldWriter as(
                PrimitiveTypeName physical, int length, @Nullable LogicalTypeAnnotation logical, Values values) {
            return new FieldWriter(
                    Types.primitive(physical, repetition)
                            .length(length)
                            .as(logical)
                            .named(name),
                    values);
        }

        /** The library copies what it keeps of a reused array, and so does not hold on to the whole column. */
        private static void writeBytes(Column column, int row, RecordConsumer out) {
            BytesColumn strings = (BytesColumn) column;
            out.addBinary(Binary.fromReusedByteArray(strings.bytes(), strings.offsets()[row], strings.length(row)));
        }

        private static long longAt(Column column, int row) {
            return ((LongColumn) column).values()[row];
        }
    }
}
