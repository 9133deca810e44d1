package dev.pando.query.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.internal.text.Quoting;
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
import dev.pando.core.type.NothingType;
import dev.pando.core.type.NullableType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.UuidType;
import dev.pando.query.internal.value.ValueParser.Mode;
import java.time.ZoneId;
import java.util.List;

/** Chooses the parser of each type's plain form. */
final class PlainParsers {
    private static final int BYTES_IN_MESSAGE = 100;
    private static final List<String> TRUE_WORDS = List.of("true", "1", "t", "y", "yes", "on", "enable", "enabled");
    private static final List<String> FALSE_WORDS = List.of("false", "0", "f", "n", "no", "off", "disable", "disabled");

    private PlainParsers() {}

    static ValueParser of(DataType type, ZoneId zone, Mode mode) {
        boolean strict = mode == Mode.STRICT;
        if (type instanceof NullableType nullable) {
            return nullable(of(nullable.inner(), zone, mode));
        }
        if (type instanceof IntegerType integer) {
            return integer == IntegerType.BOOL ? PlainParsers::parseBool : new IntegerParser(integer, strict);
        }
        if (type instanceof IntervalType) {
            return new IntegerParser(IntegerType.INT64, strict);
        }
        if (type instanceof FloatType floating) {
            return new FloatParser(floating);
        }
        if (type instanceof DecimalType decimal) {
            return new DecimalParser(decimal, strict);
        }
        if (type instanceof DateType date) {
            return new DateParser(date, strict);
        }
        if (type instanceof DateTimeType || type instanceof DateTime64Type) {
            return new TimeParser(type, Zone.of(type, zone), strict);
        }
        if (type instanceof EnumType enumType) {
            return new EnumParser(enumType);
        }
        if (type instanceof IpType) {
            return type == IpType.IPV4 ? AddressText::parseIpv4 : AddressText::parseIpv6;
        }
        if (type instanceof UuidType) {
            return AddressText::parseUuid;
        }
        if (type instanceof NothingType) {
            return (text, from, to, into) -> false;
        }
        if (type.representation() == Representation.BYTES) {
            return bytes(type instanceof FixedStringType fixed ? fixed.length() : Integer.MAX_VALUE);
        }
        return LiteralParsers.composite(type, zone, mode);
    }

    static ValueParser nullable(ValueParser values) {
        return (text, from, to, into) -> {
            NullableColumn.Builder builder = (NullableColumn.Builder) into;
            boolean parsed = values.parse(text, from, to, builder.values());
            if (parsed) {
                builder.endValue();
            }
            return parsed;
        };
    }

    private static ValueParser bytes(int longest) {
        return (text, from, to, into) -> {
            if (to - from > longest) {
                return false;
            }
            ((BytesColumn.Builder) into).append(text, from, to - from);
            return true;
        };
    }

    private static boolean parseBool(byte[] text, int from, int to, ColumnBuilder into) {
        for (int i = 0; i < TRUE_WORDS.size(); i++) {
            boolean isTrue = Digits.spells(text, from, to, TRUE_WORDS.get(i));
            if (isTrue || Digits.spells(text, from, to, FALSE_WORDS.get(i))) {
                ((LongColumn.Builder) into).append(isTrue ? 1 : 0);
                return true;
            }
        }
        return false;
    }

    static PandoException failure(DataType type, byte[] text, int from, int to) {
        String shown = Quoting.string(new String(text, from, Math.min(to - from, BYTES_IN_MESSAGE), UTF_8))
                + (to - from > BYTES_IN_MESSAGE ? "..." : "");
        if (type instanceof EnumType) {
            return new PandoException(ErrorCode.UNKNOWN_ELEMENT_OF_ENUM, "Unknown element " + shown + " for " + type);
        }
        if (type instanceof FixedStringType) {
            return new PandoException(ErrorCode.TOO_LARGE_STRING_SIZE, shown + " is too long for " + type);
        }
        if (type instanceof DecimalType && FloatParser.isNumber(text, from, to)) {
            return new PandoException(ErrorCode.ARGUMENT_OUT_OF_BOUND, shown + " has too many digits for " + type);
        }
        return new PandoException(
                codeFor(type), "Cannot parse %s as %s: it is malformed or out of range".formatted(shown, type));
    }

    private static ErrorCode codeFor(DataType type) {
        if (type instanceof DateType) {
            return ErrorCode.CANNOT_PARSE_DATE;
        }
        if (type instanceof DateTimeType || type instanceof DateTime64Type) {
            return ErrorCode.CANNOT_PARSE_DATETIME;
        }
        if (type instanceof IpType) {
            return type == IpType.IPV4 ? ErrorCode.CANNOT_PARSE_IPV4 : ErrorCode.CANNOT_PARSE_IPV6;
        }
        if (type instanceof UuidType) {
            return ErrorCode.CANNOT_PARSE_UUID;
        }
        return type == IntegerType.BOOL ? ErrorCode.CANNOT_PARSE_BOOL : ErrorCode.CANNOT_PARSE_TEXT;
    }
}
