package dev.pando.core.column;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.EnumType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.IntervalType;
import dev.pando.core.type.IpType;
import dev.pando.core.type.MapType;
import dev.pando.core.type.UuidType;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Appends a Java object to a builder, and refuses one that the type cannot hold exactly. */
final class JavaValueWriter {
    private static final LocalDate FIRST_DATE32 = LocalDate.of(1900, 1, 1);
    private static final LocalDate LAST_DATE32 = LocalDate.of(2299, 12, 31);
    private static final int LONGEST_VALUE_IN_MESSAGE = 100;

    private JavaValueWriter() {}

    static void append(ColumnBuilder builder, @Nullable Object value) {
        if (builder instanceof NullableColumn.Builder nullable) {
            if (value == null) {
                nullable.appendNull();
            } else {
                append(nullable.values(), value);
                nullable.endValue();
            }
            return;
        }
        DataType type = builder.type();
        if (value == null) {
            throw new PandoException(ErrorCode.CANNOT_INSERT_NULL_IN_ORDINARY_COLUMN, type + " cannot hold NULL");
        }
        try {
            switch (type.representation()) {
                case LONG -> ((LongColumn.Builder) builder).append(toLong(type, value));
                case DOUBLE -> ((DoubleColumn.Builder) builder).append(toDouble(type, value));
                case WIDE -> appendWide((WideColumn.Builder) builder, value);
                case BYTES -> appendBytes((BytesColumn.Builder) builder, value);
                case ARRAY -> appendArray((ArrayColumn.Builder) builder, value);
                case TUPLE -> appendTuple((TupleColumn.Builder) builder, value);
                case NULLABLE -> throw new IllegalStateException("Nullable builders are handled above");
            }
        } catch (ArithmeticException | NumberFormatException e) {
            throw outOfRange(type, value);
        }
    }

    private static long toLong(DataType type, Object value) {
        if (type instanceof IntegerType integer) {
            return toInteger(integer, value);
        }
        if (type instanceof DecimalType decimal) {
            return toUnscaled(decimal, value).longValue();
        }
        if (type instanceof DateType && value instanceof LocalDate date) {
            boolean fits = type == DateType.DATE
                    ? IntegerType.UINT16.wrap(date.toEpochDay()) == date.toEpochDay()
                    : !date.isBefore(FIRST_DATE32) && !date.isAfter(LAST_DATE32);
            return require(fits, date.toEpochDay(), type, value);
        }
        if (type instanceof DateTimeType) {
            long seconds = toInstant(type, value).getEpochSecond();
            return require(IntegerType.UINT32.wrap(seconds) == seconds, seconds, type, value);
        }
        if (type instanceof DateTime64Type time) {
            Instant instant = toInstant(type, value);
            long ticks = time.ticksPerSecond();
            return Math.addExact(
                    Math.multiplyExact(instant.getEpochSecond(), ticks), instant.getNano() / (1_000_000_000 / ticks));
        }
        if (type instanceof EnumType enumType) {
            return enumType.valueOf(
                    value instanceof Number
                            ? enumType.nameOf(toNumber(type, value).longValueExact())
                            : toName(value));
        }
        if (type == IpType.IPV4 && value instanceof Inet4Address address) {
            return Integer.toUnsignedLong(ByteBuffer.wrap(address.getAddress()).getInt());
        }
        if (type instanceof IntervalType) {
            return toNumber(type, value).longValueExact();
        }
        throw mismatch(type, value);
    }

    private static long toInteger(IntegerType type, Object value) {
        if (value instanceof Boolean flag) {
            return flag ? 1 : 0;
        }
        BigInteger number = bounded(toNumber(type, value)).toBigIntegerExact();
        int magnitudeBits = type == IntegerType.BOOL ? 1 : type.bits() - (type.isSigned() ? 1 : 0);
        boolean fits = number.bitLength() <= magnitudeBits && (type.isSigned() || number.signum() >= 0);
        return require(fits, number.longValue(), type, value);
    }

    private static BigInteger toUnscaled(DecimalType type, Object value) {
        BigDecimal scaled = bounded(toNumber(type, value)).setScale(type.scale(), RoundingMode.UNNECESSARY);
        if (scaled.precision() > type.precision()) {
            throw outOfRange(type, value);
        }
        return scaled.unscaledValue();
    }

    /** Refuses an exponent so large that spelling the number out would take long. */
    private static BigDecimal bounded(BigDecimal number) {
        if (Math.abs((long) number.precision() - number.scale()) > 1_000) {
            throw new ArithmeticException("The exponent is out of every type's range");
        }
        return number;
    }

    private static double toDouble(DataType type, Object value) {
        if (!(value instanceof Number number)) {
            throw mismatch(type, value);
        }
        return type == FloatType.FLOAT32 ? number.floatValue() : number.doubleValue();
    }

    private static BigDecimal toNumber(DataType type, Object value) {
        if (!(value instanceof Number)) {
            throw mismatch(type, value);
        }
        return new BigDecimal(value.toString());
    }

    private static Instant toInstant(DataType type, Object value) {
        if (value instanceof Instant instant) {
            return instant;
        }
        if (value instanceof ZonedDateTime time) {
            return time.toInstant();
        }
        if (value instanceof OffsetDateTime time) {
            return time.toInstant();
        }
        throw mismatch(type, value);
    }

    private static String toName(Object value) {
        return value instanceof Enum<?> constant ? constant.name() : value.toString();
    }

    private static void appendWide(WideColumn.Builder builder, Object value) {
        DataType type = builder.type();
        if (type instanceof DecimalType decimal) {
            builder.append(toUnscaled(decimal, value));
        } else if (type == UuidType.UUID && value instanceof UUID id) {
            builder.append(id.getMostSignificantBits(), id.getLeastSignificantBits());
        } else if (type == IpType.IPV6 && value instanceof Inet4Address) {
            builder.append(0, 0xFFFF_0000_0000L | toLong(IpType.IPV4, value));
        } else if (type == IpType.IPV6 && value instanceof InetAddress address) {
            builder.append(new BigInteger(address.getAddress()));
        } else {
            throw mismatch(type, value);
        }
    }

    private static void appendBytes(BytesColumn.Builder builder, Object value) {
        if (value instanceof byte[] bytes) {
            builder.append(bytes, 0, bytes.length);
        } else if (value instanceof CharSequence || value instanceof Character || value instanceof Enum) {
            builder.append(toName(value));
        } else {
            throw mismatch(builder.type(), value);
        }
    }

    private static void appendArray(ArrayColumn.Builder builder, Object value) {
        if (builder.type() instanceof MapType && value instanceof Map<?, ?> map) {
            map.forEach((key, mapped) -> append(builder.elements(), Arrays.asList(key, mapped)));
        } else {
            toList(builder.type(), value).forEach(element -> append(builder.elements(), element));
        }
        builder.endValue();
    }

    private static void appendTuple(TupleColumn.Builder builder, Object value) {
        List<?> elements = toList(builder.type(), value);
        if (elements.size() != builder.elements().size()) {
            throw mismatch(builder.type(), value);
        }
        for (int i = 0; i < elements.size(); i++) {
            append(builder.elements().get(i), elements.get(i));
        }
        builder.endValue();
    }

    private static List<?> toList(DataType type, Object value) {
        if (value instanceof Collection<?> collection) {
            return new ArrayList<>(collection);
        }
        if (value.getClass().isArray()) {
            return IntStream.range(0, Array.getLength(value))
                    .mapToObj(i -> Array.get(value, i))
                    .toList();
        }
        throw mismatch(type, value);
    }

    private static long require(boolean fits, long converted, DataType type, Object value) {
        if (!fits) {
            throw outOfRange(type, value);
        }
        return converted;
    }

    private static PandoException outOfRange(DataType type, Object value) {
        return new PandoException(
                ErrorCode.CANNOT_CONVERT_TYPE, "%s cannot hold %s exactly".formatted(type, shorten(value)));
    }

    private static PandoException mismatch(DataType type, Object value) {
        return new PandoException(
                ErrorCode.TYPE_MISMATCH,
                "%s cannot hold the %s %s".formatted(type, value.getClass().getSimpleName(), shorten(value)));
    }

    private static String shorten(Object value) {
        String text = value.toString();
        return text.length() <= LONGEST_VALUE_IN_MESSAGE ? text : text.substring(0, LONGEST_VALUE_IN_MESSAGE) + "...";
    }
}
