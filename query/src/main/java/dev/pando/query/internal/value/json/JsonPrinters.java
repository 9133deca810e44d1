package dev.pando.query.internal.value.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.ArrayType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.Field;
import dev.pando.core.type.FixedStringType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.IntervalType;
import dev.pando.core.type.MapType;
import dev.pando.core.type.NothingType;
import dev.pando.core.type.NullableType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.StringType;
import dev.pando.core.type.TupleType;
import dev.pando.query.internal.value.Digits;
import dev.pando.query.internal.value.ValuePrinter;
import java.time.ZoneId;
import java.util.List;

/**
 * Makes the printers of JSON values.
 *
 * @param indent one level of indentation, or nothing to write each value on one line
 */
public record JsonPrinters(ValuePrinter.Style style, Options options, JsonStrings strings, String indent) {
    /** How the formats that write every value as a string write NULL. */
    public static final String NULL_AS_STRING = "ᴺᵁᴸᴸ";

    /** Which numbers are written as strings, and whether named tuples are objects. */
    public record Options(
            boolean quotes64Bits,
            boolean quotesDoubles,
            boolean quotesDecimals,
            boolean quotesDenormals,
            boolean writesTuplesAsObjects) {}

    /** Returns the printers of ClickHouse's default settings. */
    public static JsonPrinters usual(ZoneId zone) {
        return new JsonPrinters(
                ValuePrinter.Style.of(zone),
                new Options(false, false, false, false, true),
                new JsonStrings(true, false),
                "");
    }

    /** Returns a printer of a type's plain text as a string. */
    ValuePrinter asString(DataType type) {
        ValuePrinter plain = ValuePrinter.plain(type, style);
        ByteWriter text = new ByteWriter();
        byte[] nullText = NULL_AS_STRING.getBytes(UTF_8);
        return (column, row, out) -> {
            text.truncate(0);
            if (column.isNull(row)) {
                text.write(nullText);
            } else {
                plain.print(column, row, text);
            }
            strings.write(text.array(), 0, text.size(), out);
        };
    }

    /** Returns a printer of a plain type, for values that stand {@code depth} levels in. */
    public ValuePrinter of(DataType type, int depth) {
        if (type instanceof NullableType nullable) {
            ValuePrinter values = of(nullable.inner(), depth);
            return (column, row, out) -> {
                if (column.isNull(row)) {
                    Digits.writeAscii("null", out);
                } else {
                    values.print(((NullableColumn) column).values(), row, out);
                }
            };
        }
        if (type instanceof ArrayType array) {
            return list("[]", of(array.element(), depth + 1), hasLines(array.element()) ? depth : -1);
        }
        if (type instanceof MapType map) {
            return list("{}", pair(asString(map.key()), of(map.value(), depth + 1)), depth);
        }
        if (type instanceof TupleType tuple) {
            return tuple(tuple, depth);
        }
        if (type instanceof StringType || type instanceof FixedStringType) {
            return (column, row, out) -> {
                BytesColumn values = (BytesColumn) column;
                strings.write(values.bytes(), values.offsets()[row], values.offsets()[row + 1], out);
            };
        }
        if (type instanceof NothingType) {
            return (column, row, out) -> Digits.writeAscii("null", out);
        }
        ValuePrinter scalar = isQuoted(type) ? asString(type) : ValuePrinter.plain(type, style);
        return type instanceof FloatType ? finite(type, scalar) : scalar;
    }

    /** Returns a key as it stands before its value. */
    public byte[] key(String name, String colon) {
        ByteWriter key = new ByteWriter();
        strings.write(name, key);
        Digits.writeAscii(colon, key);
        return key.toByteArray();
    }

    String colon() {
        return indent.isEmpty() ? ":" : ": ";
    }

    /** Returns what starts a line {@code depth} levels in, or nothing where there are no lines. */
    String lineBreak(int depth) {
        return indent.isEmpty() || depth < 0 ? "" : "\n" + indent.repeat(depth);
    }

    private boolean isQuoted(DataType type) {
        if (type instanceof IntegerType || type instanceof IntervalType) {
            return !(type instanceof IntegerType integer && integer.bits() < 64) && options.quotes64Bits();
        }
        if (type instanceof FloatType) {
            return type == FloatType.FLOAT64 && options.quotesDoubles();
        }
        return !(type instanceof DecimalType) || options.quotesDecimals();
    }

    private ValuePrinter finite(DataType type, ValuePrinter numbers) {
        ValuePrinter others = options.quotesDenormals() ? asString(type) : of(NothingType.NOTHING, 0);
        return (column, row, out) ->
                (Double.isFinite(((DoubleColumn) column).values()[row]) ? numbers : others).print(column, row, out);
    }

    private static boolean hasLines(DataType element) {
        return element.representation() == Representation.ARRAY || element.nonNull() instanceof TupleType;
    }

    private ValuePrinter list(String brackets, ValuePrinter elements, int depth) {
        String beforeElement = lineBreak(depth < 0 ? depth : depth + 1);
        String beforeEnd = lineBreak(depth);
        return (column, row, out) -> {
            ArrayColumn arrays = (ArrayColumn) column;
            out.writeByte(brackets.charAt(0));
            for (int i = arrays.offsets()[row]; i < arrays.offsets()[row + 1]; i++) {
                Digits.writeAscii(beforeElement, out);
                elements.print(arrays.elements(), i, out);
                Digits.writeAscii(i + 1 < arrays.offsets()[row + 1] ? "," : beforeEnd, out);
            }
            out.writeByte(brackets.charAt(1));
        };
    }

    private ValuePrinter pair(ValuePrinter keys, ValuePrinter values) {
        return (column, row, out) -> {
            List<Column> pairs = ((TupleColumn) column).elements();
            keys.print(pairs.get(0), row, out);
            Digits.writeAscii(colon(), out);
            values.print(pairs.get(1), row, out);
        };
    }

    private ValuePrinter tuple(TupleType type, int depth) {
        boolean isObject = !type.names().isEmpty() && options.writesTuplesAsObjects();
        JsonRecord record = new JsonRecord(
                type.elements().stream().map(element -> of(element, depth + 1)).toList(),
                isObject ? type.names().stream().map(name -> key(name, colon())).toList() : List.of(),
                lineBreak(depth + 1),
                "," + lineBreak(depth + 1),
                lineBreak(depth));
        return (column, row, out) -> record.print(((TupleColumn) column).elements(), row, out);
    }

    /** Returns the printer of whole rows, as objects or as arrays on one line. */
    public JsonRecord row(List<Field> fields, boolean isObject, boolean hasStrings, int depth) {
        List<ValuePrinter> values = fields.stream()
                .map(field ->
                        hasStrings ? asString(field.type()) : of(field.type().plain(), depth + 1))
                .toList();
        return isObject
                ? new JsonRecord(
                        values,
                        fields.stream().map(field -> key(field.name(), colon())).toList(),
                        lineBreak(depth + 1),
                        "," + lineBreak(depth + 1),
                        lineBreak(depth))
                : new JsonRecord(values, List.of(), "", ", ", "");
    }
}
