package dev.pando.cli.internal.parquet;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.WideColumn;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.Types;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.ZoneId;
import java.util.Optional;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Appends the values of one of Parquet's primitive columns. */
final class LeafReader extends PrimitiveConverter {
    private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;
    private static final long NANOSECONDS_PER_DAY = 86_400_000_000_000L;

    private final DataType valueType;
    private final boolean isOptional;
    private final boolean isInt96;
    private ColumnBuilder values;
    private NullableColumn.@Nullable Builder nullable;

    /** Sixteen bytes are taken for an address if {@code wantsAddress}. */
    LeafReader(PrimitiveType column, boolean wantsAddress) {
        DataType own = typeOf(column);
        this.valueType = wantsAddress && own.equals(Types.fixedString(16)) ? Types.IPV6 : own;
        this.isOptional = column.isRepetition(Type.Repetition.OPTIONAL);
        this.isInt96 = column.getPrimitiveTypeName() == PrimitiveTypeName.INT96;
        this.values = ColumnBuilder.of(valueType, 0);
    }

    DataType type() {
        return isOptional ? Types.nullable(valueType) : valueType;
    }

    void bind(ColumnBuilder builder) {
        nullable = isOptional ? (NullableColumn.Builder) builder : null;
        values = nullable == null ? builder : nullable.values();
    }

    private static DataType typeOf(PrimitiveType column) {
        LogicalTypeAnnotation logical = column.getLogicalTypeAnnotation();
        if (logical instanceof DecimalLogicalTypeAnnotation decimal) {
            return Types.decimal(decimal.getPrecision(), decimal.getScale());
        }
        if (logical instanceof IntLogicalTypeAnnotation integer) {
            return IntegerType.of(integer.getBitWidth(), integer.isSigned());
        }
        if (logical instanceof TimestampLogicalTypeAnnotation timestamp) {
            return time(timestamp.getUnit());
        }
        if (logical instanceof TimeLogicalTypeAnnotation time) {
            return time(time.getUnit());
        }
        return switch (column.getPrimitiveTypeName()) {
            case BOOLEAN -> Types.BOOL;
            case INT32 -> logical instanceof DateLogicalTypeAnnotation ? Types.DATE32 : Types.INT32;
            case INT64 -> Types.INT64;
            case INT96 -> time(LogicalTypeAnnotation.TimeUnit.NANOS);
            case FLOAT -> Types.FLOAT32;
            case DOUBLE -> Types.FLOAT64;
            case BINARY -> Types.STRING;
            case FIXED_LEN_BYTE_ARRAY ->
                logical instanceof UUIDLogicalTypeAnnotation
                        ? Types.UUID
                        : logical instanceof Float16LogicalTypeAnnotation
                                ? Types.FLOAT32
                                : Types.fixedString(column.getTypeLength());
        };
    }

    private static DataType time(LogicalTypeAnnotation.TimeUnit unit) {
        int scale = switch (unit) {
            case MILLIS -> 3;
            case MICROS -> 6;
            case NANOS -> 9;
        };
        return new DateTime64Type(scale, Optional.of(ZoneId.of("UTC")));
    }

    @Override
    public void addBoolean(boolean value) {
        addLong(value ? 1 : 0);
    }

    @Override
    public void addInt(int value) {
        addLong(valueType instanceof IntegerType integer ? integer.wrap(value) : value);
    }

    @Override
    public void addLong(long value) {
        ((LongColumn.Builder) values).append(value);
        endValue();
    }

    @Override
    public void addFloat(float value) {
        addDouble(value);
    }

    @Override
    public void addDouble(double value) {
        ((DoubleColumn.Builder) values).append(value);
        endValue();
    }

    @Override
    public void addBinary(Binary value) {
        ByteBuffer bytes = value.toByteBuffer();
        if (values instanceof BytesColumn.Builder strings) {
            if (bytes.hasArray()) {
                strings.append(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
            } else {
                strings.append(value.getBytesUnsafe(), 0, value.length());
            }
            endValue();
        } else if (isInt96) {
            long nanoseconds = bytes.order(ByteOrder.LITTLE_ENDIAN).getLong();
            long day = bytes.getInt() - JULIAN_DAY_OF_EPOCH;
            if (Math.abs(day) >= Long.MAX_VALUE / NANOSECONDS_PER_DAY) {
                throw new PandoException(
                        ErrorCode.ARGUMENT_OUT_OF_BOUND,
                        "A time %d days from 1970 does not fit DateTime64(9)".formatted(day));
            }
            addLong(day * NANOSECONDS_PER_DAY + nanoseconds);
        } else if (valueType == Types.FLOAT32) {
            addDouble(fromHalf(bytes.order(ByteOrder.LITTLE_ENDIAN).getShort()));
        } else {
            addBigEndian(bytes);
        }
    }

    private void addBigEndian(ByteBuffer bytes) {
        long high = bytes.hasRemaining() && bytes.get(bytes.position()) < 0 ? -1 : 0;
        long low = high;
        while (bytes.hasRemaining()) {
            high = high << Byte.SIZE | low >>> (Long.SIZE - Byte.SIZE);
            low = low << Byte.SIZE | (bytes.get() & 0xFF);
        }
        if (values instanceof WideColumn.Builder wide) {
            wide.append(high, low);
            endValue();
        } else {
            addLong(low);
        }
    }

    private static double fromHalf(short bits) {
        int exponent = (bits >> 10) & 0x1F;
        int fraction = bits & 0x3FF;
        double magnitude = exponent == 0x1F
                ? (fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN)
                : Math.scalb((double) (exponent == 0 ? fraction : fraction | 0x400), Math.max(1, exponent) - 25);
        return bits < 0 ? -magnitude : magnitude;
    }

    private void endValue() {
        if (nullable != null) {
            nullable.endValue();
        }
    }
}
