package dev.pando.query.internal.function.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.LongColumn;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Strings;
import dev.pando.query.internal.function.text.ByteSearch;
import dev.pando.query.internal.value.Digits;
import dev.pando.query.internal.value.ValueParser;
import java.time.ZoneId;

/** Takes the first text that looks like a field, at any depth, and does not check the document. */
public final class SimpleJsonFunctions {
    private SimpleJsonFunctions() {}

    /** Prepares to append a result for the text after each field's colon, or to append nothing if that is unfit. */
    private interface Extraction {
        JsonConverter.Reader into(ColumnBuilder results, JsonText json, ZoneId zone);
    }

    public static void declare(Registry registry) {
        define(
                registry,
                "Has",
                Types.UINT8,
                (results, json, zone) -> (value, to) -> ((LongColumn.Builder) results).append(1));
        define(
                registry,
                "ExtractBool",
                Types.UINT8,
                (results, json, zone) -> (value, to) -> ((LongColumn.Builder) results)
                        .append(json.checkWord(value, to, "true") == JsonText.ABSENT ? 0 : 1));
        define(registry, "ExtractUInt", Types.UINT64, SimpleJsonFunctions::number);
        define(registry, "ExtractInt", Types.INT64, SimpleJsonFunctions::number);
        define(registry, "ExtractFloat", Types.FLOAT64, SimpleJsonFunctions::number);
        define(
                registry,
                "ExtractRaw",
                Types.STRING,
                (results, json, zone) -> (value, to) ->
                        ((BytesColumn.Builder) results).append(json.bytes(), value, endOfRaw(json, value, to) - value));
        define(registry, "ExtractString", Types.STRING, (results, json, zone) -> {
            JsonConverter.Reader strings = new JsonConverter(json, zone).into(results);
            return (value, to) -> strings.read(
                    value < to && json.kind(value) == '"' && json.checkString(value, to) != JsonText.ABSENT
                            ? value
                            : JsonText.ABSENT,
                    to);
        });
    }

    private static void define(Registry registry, String suffix, DataType type, Extraction extraction) {
        registry.define("simpleJSON" + suffix, 2, 2, arguments -> {
                    arguments.requireString(0);
                    byte[] field = ('"' + arguments.constantString(1) + "\":").getBytes(UTF_8);
                    return Binding.total(type, operands -> {
                        Strings texts = operands.strings(0);
                        ColumnBuilder results = ColumnBuilder.of(type, operands.rows());
                        JsonConverter.Reader reader = extraction.into(
                                results,
                                new JsonText(texts.bytes()),
                                arguments.resolver().zone());
                        for (int row = 0; row < operands.rows(); row++) {
                            int hit = ByteSearch.find(
                                    texts.bytes(), texts.start(row), texts.end(row), field, 0, field.length);
                            if (hit >= 0) {
                                reader.read(hit + field.length, texts.end(row));
                            }
                            if (results.size() == row) {
                                results.appendDefault();
                            }
                        }
                        return results.build();
                    });
                })
                .alias("visitParam" + suffix);
    }

    /** Reads as much as belongs to a number, which may be in quotes. */
    private static JsonConverter.Reader number(ColumnBuilder results, JsonText json, ZoneId zone) {
        ValueParser parser = ValueParser.plain(results.type(), zone, ValueParser.Mode.LENIENT);
        String symbols = results.type() == Types.FLOAT64 ? "+-.eE" : (results.type() == Types.INT64 ? "-" : "");
        return (value, to) -> {
            int start = value < to && json.kind(value) == '"' ? value + 1 : value;
            int end = start;
            while (end < to && (Digits.isDigit(json.kind(end)) || symbols.indexOf(json.kind(end)) >= 0)) {
                end++;
            }
            parser.parse(json.bytes(), start, end, results);
        };
    }

    private static int endOfRaw(JsonText json, int value, int to) {
        int end = value;
        for (int depth = 0;
                end != JsonText.ABSENT
                        && end < to
                        && (depth > 0 || (json.kind(end) != ',' && json.kind(end) != '}')); ) {
            depth += json.isContainer(end) ? 1 : (json.kind(end) == '}' || json.kind(end) == ']' ? -1 : 0);
            end = json.kind(end) == '"' ? json.checkString(end, to) : end + 1;
        }
        return end == JsonText.ABSENT ? to : end;
    }
}
