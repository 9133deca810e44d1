package dev.pando.query.internal.value;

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
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.ArrayType;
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
import dev.pando.core.type.NothingType;
import dev.pando.core.type.NullableType;
import dev.pando.core.type.TupleType;
import dev.pando.core.type.Types;
import dev.pando.core.type.UuidType;
import dev.pando.query.internal.value.ValuePrinter.Style;
import dev.pando.query.internal.value.ValuePrinter.TimeFormat;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.List;

/** Chooses the printer of each type. */
final class Printers {
    private static final long FIRST_PRINTED_DAY = Civil.day(0, 1, 1);
    private static final long LAST_PRINTED_DAY = Civil.day(9999, 12, 31);

    private Printers() {}

    static ValuePrinter of(DataType type, Style style, boolean literal) {
        if (type instanceof NullableType nullable) {
            ValuePrinter values = of(nullable.inner(), style, literal);
            return (column, row, out) -> {
                if (column.isNull(row)) {
                    Digits.writeAscii("NULL", out);
                } else {
                    values.print(((NullableColumn) column).values(), row, out);
                }
            };
        }
        if (type instanceof ArrayType array) {
            return list('[', ']', of(array.element(), style, true));
        }
        if (type instanceof MapType map) {
            return list('{', '}', fields(map.entry(), ':', style));
        }
        if (type instanceof TupleType tuple) {
            return between('(', ')', fields(tuple, ',', style));
        }
        if (type instanceof IntegerType || type instanceof IntervalType || type instanceof NothingType) {
            return integer(type);
        }
        if (type instanceof FloatType) {
            boolean single = type == FloatType.FLOAT32;
            return (column, row, out) -> FloatPrinter.print(((DoubleColumn) column).values()[row], single, out);
        }
        if (type instanceof DecimalType decimal) {
            return (column, row, out) -> printDecimal(column, row, decimal.scale(), style.decimalTrailingZeros(), out);
        }
        ValuePrinter text = text(type, style, literal);
        return literal ? between('\'', '\'', text) : text;
    }

    private static ValuePrinter integer(DataType type) {
        if (type == IntegerType.BOOL) {
            return (column, row, out) -> Digits.writeAscii(longAt(column, row) == 0 ? "false" : "true", out);
        }
        if (type == IntegerType.UINT64) {
            return (column, row, out) -> Digits.writeUnsigned(longAt(column, row), out);
        }
        if (type instanceof NothingType) {
            return (column, row, out) -> Digits.writeAscii("NULL", out);
        }
        return (column, row, out) -> Digits.writeSigned(longAt(column, row), out);
    }

    private static ValuePrinter text(DataType type, Style style, boolean escaped) {
        if (type instanceof DateType) {
            return (column, row, out) -> printDate(longAt(column, row), out);
        }
        if (type instanceof DateTimeType || type instanceof DateTime64Type) {
            int scale = type instanceof DateTime64Type time ? time.scale() : 0;
            Zone zone = style.timeFormat() == TimeFormat.ISO ? new Zone(ZoneOffset.UTC) : Zone.of(type, style.zone());
            return (column, row, out) -> printTime(longAt(column, row), scale, zone, style.timeFormat(), out);
        }
        if (type == IpType.IPV4) {
            return (column, row, out) -> AddressText.printIpv4(longAt(column, row), out);
        }
        if (type == IpType.IPV6) {
            return (column, row, out) ->
                    AddressText.printIpv6(((WideColumn) column).highs()[row], ((WideColumn) column).lows()[row], out);
        }
        if (type instanceof UuidType) {
            return (column, row, out) ->
                    AddressText.printUuid(((WideColumn) column).highs()[row], ((WideColumn) column).lows()[row], out);
        }
        if (type instanceof EnumType enumType) {
            Column names = Column.of(
                    Types.STRING,
                    enumType.elements().stream().map(EnumType.Element::name).toArray());
            return (column, row, out) -> {
                int position = enumType.positionOf(longAt(column, row));
                if (position < 0) {
                    throw new PandoException(
                            ErrorCode.UNKNOWN_ELEMENT_OF_ENUM,
                            "Unknown element " + longAt(column, row) + " for " + type);
                }
                printBytes((BytesColumn) names, position, escaped, out);
            };
        }
        return (column, row, out) -> printBytes((BytesColumn) column, row, escaped, out);
    }

    private static void printBytes(BytesColumn column, int row, boolean escaped, ByteWriter out) {
        if (escaped) {
            Literals.escape(column.bytes(), column.offsets()[row], column.offsets()[row + 1], out);
        } else {
            out.write(column.bytes(), column.offsets()[row], column.length(row));
        }
    }

    private static void printDecimal(Column column, int row, int scale, boolean trailingZeros, ByteWriter out) {
        long low = column instanceof WideColumn wide ? wide.lows()[row] : longAt(column, row);
        if (column instanceof WideColumn wide
                && (wide.highs()[row] != (low >> 63) || scale > DecimalType.MAX_LONG_PRECISION)) {
            Digits.writeAscii(new BigDecimal(wide.toBigInteger(row), scale).toPlainString(), out);
        } else {
            printFixedPoint(low, scale, out);
        }
        if (scale > 0 && !trailingZeros) {
            int end = out.size();
            while (out.array()[end - 1] == '0') {
                end--;
            }
            out.truncate(out.array()[end - 1] == '.' ? end - 1 : end);
        }
    }

    private static void printFixedPoint(long unscaled, int scale, ByteWriter out) {
        if (unscaled < 0) {
            out.writeByte('-');
        }
        Digits.writeUnsigned(Math.abs(unscaled / Digits.power(scale)), out);
        if (scale > 0) {
            out.writeByte('.');
            Digits.writePadded(Math.abs(unscaled % Digits.power(scale)), scale, out);
        }
    }

    private static void printDate(long day, ByteWriter out) {
        long digits = Civil.digits(Civil.clamp(day, FIRST_PRINTED_DAY, LAST_PRINTED_DAY));
        Digits.writePadded(digits / 10_000, 4, out);
        printPair('-', digits / 100, out);
        printPair('-', digits, out);
    }

    private static void printTime(long ticks, int scale, Zone zone, TimeFormat format, ByteWriter out) {
        if (format == TimeFormat.UNIX_TIMESTAMP) {
            printFixedPoint(ticks, scale, out);
            return;
        }
        long local = zone.toLocal(scale == 0 ? ticks : Math.floorDiv(ticks, Digits.power(scale)));
        long second = Math.floorMod(local, Civil.SECONDS_PER_DAY);
        printDate(Math.floorDiv(local, Civil.SECONDS_PER_DAY), out);
        printPair(format == TimeFormat.ISO ? 'T' : ' ', second / 3600, out);
        printPair(':', second / 60 % 60, out);
        printPair(':', second % 60, out);
        if (scale > 0) {
            out.writeByte('.');
            Digits.writePadded(Math.floorMod(ticks, Digits.power(scale)), scale, out);
        }
        if (format == TimeFormat.ISO) {
            out.writeByte('Z');
        }
    }

    private static void printPair(char before, long value, ByteWriter out) {
        out.writeByte(before);
        Digits.writePadded(value, 2, out);
    }

    private static ValuePrinter list(char open, char close, ValuePrinter element) {
        return between(open, close, (column, row, out) -> {
            ArrayColumn arrays = (ArrayColumn) column;
            for (int i = arrays.offsets()[row]; i < arrays.offsets()[row + 1]; i++) {
                if (i > arrays.offsets()[row]) {
                    out.writeByte(',');
                }
                element.print(arrays.elements(), i, out);
            }
        });
    }

    private static ValuePrinter fields(TupleType type, char separator, Style style) {
        List<ValuePrinter> printers = type.elements().stream()
                .map(element -> of(element, style, true))
                .toList();
        return (column, row, out) -> {
            for (int i = 0; i < printers.size(); i++) {
                if (i > 0) {
                    out.writeByte(separator);
                }
                printers.get(i).print(((TupleColumn) column).elements().get(i), row, out);
            }
        };
    }

    private static ValuePrinter between(char open, char close, ValuePrinter contents) {
        return (column, row, out) -> {
            out.writeByte(open);
            contents.print(column, row, out);
            out.writeByte(close);
        };
    }

    private static long longAt(Column column, int row) {
        return ((LongColumn) column).values()[row];
    }
}
