package dev.pando.query.internal.function.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.MapType;
import dev.pando.core.type.TupleType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.value.Digits;
import dev.pando.query.internal.value.ValueParser;
import dev.pando.query.internal.value.ValuePrinter;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;

/** Turns JSON values into those of a type. What is absent, null or unfit becomes the type's default. */
final class JsonConverter {
    private final JsonText json;
    private final ZoneId zone;
    private final ByteWriter scratch = new ByteWriter();
    private final DoubleColumn.Builder number = new DoubleColumn.Builder(Types.FLOAT64, 1);
    private final ValueParser floatParser;
    private final ValuePrinter floatPrinter;

    /** Appends one value, of a document that ends at {@code to}. */
    interface Reader {
        void read(int value, int to);
    }

    JsonConverter(JsonText json, ZoneId zone) {
        this.json = json;
        this.zone = zone;
        this.floatPrinter = ValuePrinter.plain(Types.FLOAT64, ValuePrinter.Style.of(zone));
        this.floatParser = ValueParser.plain(Types.FLOAT64, zone, ValueParser.Mode.STRICT);
    }

    /** Returns a reader that appends exactly one value each time. */
    Reader into(ColumnBuilder results) {
        Reader attempt = attempt(results);
        return (value, to) -> {
            int before = results.size();
            if (value != JsonText.ABSENT && json.kind(value) != 'n') {
                attempt.read(value, to);
            }
            if (results.size() == before) {
                results.appendDefault();
            }
        };
    }

    /** Returns a reader that appends nothing if the value is unfit. */
    private Reader attempt(ColumnBuilder results) {
        if (results instanceof NullableColumn.Builder nullable) {
            Reader values = attempt(nullable.values());
            return (value, to) -> {
                values.read(value, to);
                if (nullable.values().size() > nullable.size()) {
                    nullable.endValue();
                }
            };
        }
        if (results instanceof ArrayColumn.Builder arrays) {
            return arrays.type() instanceof MapType ? pairs(arrays, this::into) : fittingElements(arrays);
        }
        return results instanceof TupleColumn.Builder tuples ? tuple(tuples) : scalar(results);
    }

    /** As in ClickHouse, an array of which no element fits is itself unfit. */
    private Reader fittingElements(ArrayColumn.Builder arrays) {
        ColumnBuilder elements = arrays.elements();
        Reader attempt = attempt(elements);
        return (value, to) -> {
            int first = elements.size();
            boolean anyFits = false;
            for (int item = json.kind(value) == '[' ? json.first(value) : JsonText.ABSENT;
                    item != JsonText.ABSENT;
                    item = json.next(item)) {
                int before = elements.size();
                if (json.kind(item) != 'n') {
                    attempt.read(item, to);
                }
                anyFits |= elements.size() > before
                        || (json.kind(item) == 'n' && elements.type().isNullable());
                if (elements.size() == before) {
                    elements.appendDefault();
                }
            }
            elements.truncate(anyFits ? elements.size() : first);
            arrays.endValue();
        };
    }

    Reader elements(ArrayColumn.Builder arrays, Reader element) {
        return (value, to) -> {
            for (int item = json.kind(value) == '[' ? json.first(value) : JsonText.ABSENT;
                    item != JsonText.ABSENT;
                    item = json.next(item)) {
                element.read(item, to);
            }
            arrays.endValue();
        };
    }

    /** Reads an object into an array of keys and values. */
    Reader pairs(ArrayColumn.Builder arrays, Function<ColumnBuilder, Reader> valueReader) {
        TupleColumn.Builder pairs = (TupleColumn.Builder) arrays.elements();
        Reader keys = into(pairs.elements().get(0));
        Reader values = valueReader.apply(pairs.elements().get(1));
        return (value, to) -> {
            for (int key = json.kind(value) == '{' ? json.first(value) : JsonText.ABSENT;
                    key != JsonText.ABSENT;
                    key = json.next(key)) {
                keys.read(key, to);
                values.read(json.valueOf(key), to);
                pairs.endValue();
            }
            arrays.endValue();
        };
    }

    Reader raw(ColumnBuilder strings) {
        return (value, to) -> {
            scratch.truncate(0);
            if (value != JsonText.ABSENT) {
                writeCompact(value, to);
            }
            ((BytesColumn.Builder) strings).append(scratch.array(), 0, scratch.size());
        };
    }

    /** Writes a value to the scratch space without spaces between its tokens, and with fractions in their shortest form. */
    private void writeCompact(int value, int to) {
        int end = json.end(value, to);
        for (int position = value; position < end; ) {
            int kind = json.kind(position);
            boolean isNumber = kind == '-' || Digits.isDigit(kind);
            int next = isNumber || kind == '"' ? json.end(position, end) : position + 1;
            number.truncate(0);
            if (isNumber && !json.isWhole(position, next) && floatParser.parse(json.bytes(), position, next, number)) {
                floatPrinter.print(number.build(), 0, scratch);
            } else {
                scratch.write(json.bytes(), position, next - position);
            }
            position = json.skipSpaces(next, end);
        }
    }

    private Reader tuple(TupleColumn.Builder tuples) {
        List<Reader> readers = tuples.elements().stream().map(this::into).toList();
        List<byte[]> names = ((TupleType) tuples.type())
                .names().stream().map(name -> name.getBytes(UTF_8)).toList();
        return (value, to) -> {
            boolean byName = !names.isEmpty() && json.kind(value) == '{';
            for (int i = 0; i < readers.size(); i++) {
                int item = byName
                        ? json.key(value, names.get(i), 0, names.get(i).length, scratch)
                        : json.item(value, i + 1L);
                readers.get(i).read(json.valueOf(item), to);
            }
            tuples.endValue();
        };
    }

    private Reader scalar(ColumnBuilder results) {
        DataType type = results.type();
        ValueParser parser = ValueParser.plain(type, zone, ValueParser.Mode.STRICT);
        return (value, to) -> {
            int kind = json.kind(value);
            scratch.truncate(0);
            if (kind == '"') {
                json.unescape(value, scratch);
            } else if ((kind == 't' || kind == 'f') && Kinds.isNumber(type) && type != Types.BOOL) {
                return;
            } else if (type instanceof DecimalType) {
                scratch.write(json.bytes(), value, json.end(value, to) - value);
            } else {
                writeCompact(value, to);
            }
            if (!parser.parse(scratch.array(), 0, scratch.size(), results) && type instanceof IntegerType integer) {
                appendTruncated(integer, (LongColumn.Builder) results);
            }
        };
    }

    private void appendTruncated(IntegerType type, LongColumn.Builder results) {
        number.truncate(0);
        if (floatParser.parse(scratch.array(), 0, scratch.size(), number)) {
            double value = number.build().values()[0];
            if (Math.abs(value) < 0x1p63 && Kinds.holds(type, (long) value)) {
                results.append(type == IntegerType.BOOL && value != 0 ? 1 : (long) value);
            }
        }
    }
}
