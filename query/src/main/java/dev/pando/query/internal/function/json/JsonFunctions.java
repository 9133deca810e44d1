package dev.pando.query.internal.function.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.DataType;
import dev.pando.core.type.EnumType;
import dev.pando.core.type.NullableType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.json.JsonConverter.Reader;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Declaration.Trait;
import dev.pando.query.internal.function.kernel.Formula;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Strings;
import dev.pando.query.internal.value.ValuePrinter;
import dev.pando.query.internal.value.json.JsonPrinters;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Extracts values from JSON by a path of keys and positions. A document that is not valid has no values. */
public final class JsonFunctions {
    private static final EnumType KINDS = new EnumType(
            8,
            List.of(
                    new EnumType.Element("Null", 0),
                    new EnumType.Element("String", '"'),
                    new EnumType.Element("Array", '['),
                    new EnumType.Element("Bool", 'b'),
                    new EnumType.Element("Double", 'd'),
                    new EnumType.Element("Int64", 'i'),
                    new EnumType.Element("UInt64", 'u'),
                    new EnumType.Element("Object", '{')));

    private JsonFunctions() {}

    /** Prepares to append a result for each value that a path leads to. */
    private interface Extraction {
        Reader into(ColumnBuilder results, JsonText json, JsonConverter converter);
    }

    /** Computes a number from a value, of a document that ends at {@code to}. */
    private interface Property {
        long of(JsonText json, int value, int to);
    }

    public static void declare(Registry registry) {
        Extraction converted = (results, json, converter) -> converter.into(results);
        define(registry, "JSONExtractString", Types.STRING, converted);
        define(registry, "JSONExtractInt", Types.INT64, converted);
        define(registry, "JSONExtractUInt", Types.UINT64, converted);
        define(registry, "JSONExtractFloat", Types.FLOAT64, converted);
        registry.define(
                        "JSONExtract",
                        1,
                        Registry.MANY,
                        arguments -> bind(arguments, arguments.requestedType(), false, converted))
                .with(Trait.TYPED);
        define(registry, "JSONExtractRaw", Types.STRING, (results, json, converter) -> converter.raw(results));
        define(
                registry,
                "JSONExtractArrayRaw",
                Types.array(Types.STRING),
                (results, json, converter) -> converter.elements(
                        (ArrayColumn.Builder) results, converter.raw(((ArrayColumn.Builder) results).elements())));
        define(
                registry,
                "JSONExtractKeysAndValuesRaw",
                pairsOf(Types.STRING),
                (results, json, converter) -> converter.pairs((ArrayColumn.Builder) results, converter::raw));
        registry.rewrite("JSONExtractKeysAndValues", 1, Registry.MANY, JsonFunctions::keysAndValues)
                .with(Trait.TYPED);
        registry.rewrite(
                "JSONExtractKeys",
                1,
                Registry.MANY,
                arguments -> arguments.call(
                        "tupleElement",
                        arguments.resolver().call("JSONExtractKeysAndValuesRaw", arguments.all()),
                        Expression.Constant.of(Types.UINT8, 1)));
        registry.define("JSONKey", 1, Registry.MANY, arguments -> bind(arguments, Types.STRING, true, converted));
        property(
                registry,
                "JSONExtractBool",
                Types.UINT8,
                (json, value, to) -> json.kind(value) == 't'
                                || (json.kind(value) != '0' && "iu".indexOf((int) kindOf(json, value, to)) >= 0)
                        ? 1
                        : 0);
        property(registry, "JSONHas", Types.UINT8, (json, value, to) -> value == JsonText.ABSENT ? 0 : 1);
        property(registry, "JSONLength", Types.UINT64, (json, value, to) -> json.size(value));
        property(registry, "JSONType", KINDS, JsonFunctions::kindOf);
        registry.formula("isValidJSON(json)", "JSONHas(json)");
        registry.formula("JSONArrayLength(json)", "if(JSONType(json) = 'Array', JSONLength(json), NULL)")
                .anyCase("JSON_ARRAY_LENGTH");
        registry.rewrite("JSON_EXISTS", 2, 2, arguments -> arguments.resolver().call("JSONHas", path(arguments)));
        registry.rewrite(
                "JSON_VALUE",
                2,
                2,
                arguments -> Formula.of(
                                "raw", "if(match(raw, '^[[{]'), '', if(raw = 'null', raw, JSONExtractString(raw)))")
                        .apply(arguments, rawAtPath(arguments)));
        registry.rewrite(
                "JSON_QUERY",
                2,
                2,
                arguments -> Formula.of("raw", "if(raw = '', '', concat('[', raw, ']'))")
                        .apply(arguments, rawAtPath(arguments)));
        registry.define("toJSONString", 1, 1, JsonFunctions::print);
    }

    private static Binding print(Arguments arguments) {
        JsonPrinters printers = JsonPrinters.usual(arguments.resolver().zone());
        return Binding.fallible(Types.STRING, operands -> {
            ValuePrinter printer = printers.of(arguments.type(0).plain(), 0);
            Column values = operands.flat(0);
            return operands.mapStrings((row, out) -> printer.print(values, row, out));
        });
    }

    /** Leaves out the values that the type cannot hold. */
    private static Expression keysAndValues(Arguments arguments) {
        DataType type = arguments.requestedType();
        Expression all = arguments
                .resolver()
                .callAs(
                        "JSONExtract",
                        arguments.all(),
                        Types.map(Types.STRING, NullableType.canHold(type) ? Types.nullable(type) : type));
        return arguments
                .resolver()
                .cast(
                        type.isNullable()
                                ? all
                                : Formula.of("m", "mapFilter((k, v) -> isNotNull(v), m)")
                                        .apply(arguments, all),
                        pairsOf(type));
    }

    private static DataType pairsOf(DataType value) {
        return Types.array(Types.tuple(Types.STRING, value));
    }

    private static void define(Registry registry, String name, DataType type, Extraction extraction) {
        registry.define(name, 1, Registry.MANY, arguments -> bind(arguments, type, false, extraction));
    }

    private static void property(Registry registry, String name, DataType type, Property property) {
        define(
                registry,
                name,
                type,
                (results, json, converter) ->
                        (value, to) -> ((LongColumn.Builder) results).append(property.of(json, value, to)));
    }

    /** With {@code wantsKey}, the path leads to the last step's key and not to its value. */
    private static Binding bind(Arguments arguments, DataType type, boolean wantsKey, Extraction extraction) {
        arguments.requireString(0);
        for (int i = 1; i < arguments.count(); i++) {
            arguments.require(i, step -> Kinds.isString(step) || Kinds.isInteger(step), "a key or a position");
        }
        return Binding.total(type, operands -> {
            Strings texts = operands.strings(0);
            JsonText json = new JsonText(texts.bytes());
            ColumnBuilder results = ColumnBuilder.of(type, operands.rows());
            Reader reader = extraction.into(
                    results, json, new JsonConverter(json, arguments.resolver().zone()));
            Column[] steps = IntStream.range(0, operands.count())
                    .mapToObj(operands::values)
                    .toArray(Column[]::new);
            ByteWriter scratch = new ByteWriter();
            for (int row = 0; row < operands.rows(); row++) {
                int value = json.root(texts.start(row), texts.end(row));
                int key = JsonText.ABSENT;
                for (int i = 1; i < steps.length; i++) {
                    int at = row & operands.mask(i);
                    int item = steps[i] instanceof BytesColumn names
                            ? json.key(value, names.bytes(), names.offsets()[at], names.offsets()[at + 1], scratch)
                            : json.item(value, ((LongColumn) steps[i]).values()[at]);
                    key = json.kind(value) == '{' ? item : JsonText.ABSENT;
                    value = json.valueOf(item);
                }
                reader.read(wantsKey ? key : value, texts.end(row));
            }
            return results.build();
        });
    }

    private static long kindOf(JsonText json, int value, int to) {
        return switch (json.kind(value)) {
            case 0, 'n' -> 0;
            case 't', 'f' -> 'b';
            case '"', '[', '{' -> json.kind(value);
            default ->
                json.isWhole(value, json.end(value, to))
                        ? kindOfInteger(json.bytes(), value, json.end(value, to))
                        : 'd';
        };
    }

    private static long kindOfInteger(byte[] text, int from, int to) {
        if (to - from < 19) {
            return 'i';
        }
        int bits = to - from > 20
                ? Integer.MAX_VALUE
                : new BigInteger(new String(text, from, to - from, UTF_8)).bitLength();
        return bits < Long.SIZE ? 'i' : (bits == Long.SIZE && text[from] != '-' ? 'u' : 'd');
    }

    private static Expression rawAtPath(Arguments arguments) {
        return arguments.resolver().call("JSONExtractRaw", path(arguments));
    }

    /** Returns the document and then the steps of a path such as {@code $.a[0]."b c"}. */
    private static List<Expression> path(Arguments arguments) {
        String path = arguments.constantString(1);
        List<Expression> steps = new ArrayList<>(List.of(arguments.get(0)));
        Matcher step = Pattern.compile("\\.(\\w+)|\\.\"([^\"]*)\"|\\[[\"']([^\"']*)[\"']]|\\[([0-9]{1,9})]")
                .matcher(path);
        for (int position = 1; position < path.length() || !path.startsWith("$"); position = step.end()) {
            if (!path.startsWith("$") || !step.region(position, path.length()).lookingAt()) {
                throw arguments.error(
                        path.contains("*") || path.contains(" to ")
                                ? ErrorCode.NOT_IMPLEMENTED
                                : ErrorCode.BAD_ARGUMENTS,
                        "takes a path of keys and single positions, such as $.a[0], but got " + Quoting.string(path));
            }
            String name = IntStream.rangeClosed(1, 3)
                    .mapToObj(step::group)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
            steps.add(
                    name != null
                            ? Expression.Constant.of(Types.STRING, name)
                            : Expression.Constant.of(Types.INT64, Long.parseLong(step.group(4)) + 1));
        }
        return steps;
    }
}
