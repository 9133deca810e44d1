package dev.pando.query.internal.function.collection;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.type.DataType;
import dev.pando.core.type.MapType;
import dev.pando.core.type.TupleType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Declaration.Trait;
import dev.pando.query.internal.function.kernel.Formula;
import dev.pando.query.internal.function.kernel.Registry;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Builds maps and takes them apart. A map is held as an array of pairs, so most are array functions underneath. */
public final class MapFunctions {
    private MapFunctions() {}

    public static void declare(Registry registry) {
        registry.rewrite("map", 0, Registry.MANY, MapFunctions::map).with(Trait.SEES_NULLS);
        registry.rewrite(
                        "mapFromArrays",
                        2,
                        2,
                        arguments -> fromArrays(
                                arguments, asArray(arguments, arguments.get(0)), asArray(arguments, arguments.get(1))))
                .alias("MAP_FROM_ARRAYS");
        registry.define("mapKeys", 1, 1, arguments -> side(arguments, 0));
        registry.define("mapValues", 1, 1, arguments -> side(arguments, 1));
        registry.rewrite(
                        "mapContainsKey",
                        2,
                        2,
                        arguments ->
                                arguments.call("has", arguments.call("mapKeys", arguments.get(0)), arguments.get(1)))
                .alias("mapContains")
                .with(Trait.SEES_NULLS);
        registry.formula("mapContainsValue(m, value)", "has(mapValues(m), value)")
                .with(Trait.SEES_NULLS);
        registry.formula("mapContainsKeyLike(m, pattern)", "mapExists((k, v) -> k LIKE pattern, m)");
        registry.formula("mapContainsValueLike(m, pattern)", "mapExists((k, v) -> v LIKE pattern, m)");
        registry.formula("mapExtractKeyLike(m, pattern)", "mapFilter((k, v) -> k LIKE pattern, m)");
        registry.formula("mapExtractValueLike(m, pattern)", "mapFilter((k, v) -> v LIKE pattern, m)");
        registry.formula(
                        "extractKeyValuePairs(s)",
                        "mapFromArrays(extractAllGroupsHorizontal(s, '%1$s')[1], arrayMap(x -> trimBoth(x, '\"'), extractAllGroupsHorizontal(s, '%1$s')[2]))"
                                .formatted("([^ ,;:\"]+)\"?:(\"[^\"]*\"|[^ ,;]*)"))
                .alias("mapFromString")
                .anyCase("str_to_map");
        registry.formula("mapUpdate(m, patch)", "mapConcat(mapFilter((k, v) -> NOT mapContains(patch, k), m), patch)");
        registry.rewrite("mapConcat", 1, Registry.MANY, arguments -> overPairs(arguments, "arrayConcat"));
        registry.rewrite("mapApply", 2, 2, arguments -> overPairs(arguments, "arrayMap"))
                .with(Trait.HIGHER_ORDER);
        registry.rewrite("mapSort", 1, 2, arguments -> overPairs(arguments, "arraySort"))
                .with(Trait.HIGHER_ORDER);
        registry.rewrite("mapReverseSort", 1, 2, arguments -> overPairs(arguments, "arrayReverseSort"))
                .with(Trait.HIGHER_ORDER);
        registry.rewrite("mapExists", 2, 2, arguments -> arguments.resolver().call("arrayExists", arguments.all()))
                .with(Trait.HIGHER_ORDER);
        registry.rewrite("mapAll", 2, 2, arguments -> arguments.resolver().call("arrayAll", arguments.all()))
                .with(Trait.HIGHER_ORDER);
        registry.rewrite("mapAdd", 2, Registry.MANY, arguments -> sum(arguments, false));
        registry.rewrite("mapSubtract", 2, Registry.MANY, arguments -> sum(arguments, true));
        registry.rewrite("mapPopulateSeries", 1, 3, MapFunctions::populate);
    }

    private static Expression asArray(Arguments arguments, Expression value) {
        return value.type() instanceof MapType map ? arguments.resolver().cast(value, Types.array(map.entry())) : value;
    }

    /** Applies an array function to maps as arrays of pairs, and makes a map of its result. */
    private static Expression overPairs(Arguments arguments, String function) {
        boolean hasLambda = arguments.get(0) instanceof Expression.Lambda;
        List<Expression> operands = new ArrayList<>(arguments.all());
        for (int i = hasLambda ? 1 : 0; i < operands.size(); i++) {
            arguments.require(i, MapType.class::isInstance, "a map");
            operands.set(i, hasLambda ? operands.get(i) : asArray(arguments, operands.get(i)));
        }
        Expression pairs = arguments.resolver().call(function, operands);
        if (!(ArrayColumn.elementType(pairs.type()) instanceof TupleType pair)
                || pair.elements().size() != 2) {
            throw arguments.error(ErrorCode.BAD_ARGUMENTS, "needs a lambda that gives a key and a value");
        }
        return arguments
                .resolver()
                .cast(pairs, Types.map(pair.elements().get(0), pair.elements().get(1)));
    }

    /** Takes maps, or tuples of an array of keys and an array of values, and gives the same. */
    private static Expression sum(Arguments arguments, boolean subtracts) {
        boolean isMap = arguments.type(0) instanceof MapType;
        List<Expression> keys = new ArrayList<>();
        List<Expression> values = new ArrayList<>();
        for (Expression operand : arguments.all()) {
            keys.add(Formula.of("m", isMap ? "mapKeys(m)" : "m.1").apply(arguments, operand));
            String sign = subtracts && !values.isEmpty() ? "-" : "";
            values.add(Formula.of("m", "arrayMap(x -> " + sign + "x, " + (isMap ? "mapValues(m)" : "m.2") + ")")
                    .apply(arguments, operand));
        }
        Expression sums = Formula.of("k, v", "arrayReduce('sumMap', [mapFromArrays(k, v)])")
                .apply(
                        arguments,
                        arguments.resolver().call("arrayConcat", keys),
                        arguments.resolver().call("arrayConcat", values));
        return isMap ? sums : Formula.of("m", "(mapKeys(m), mapValues(m))").apply(arguments, sums);
    }

    private static Expression populate(Arguments arguments) {
        if (!(arguments.type(0) instanceof MapType)) {
            List<Expression> operands =
                    new ArrayList<>(arguments.all().subList(Math.min(2, arguments.count()), arguments.count()));
            operands.add(
                    0,
                    arguments
                            .resolver()
                            .call("mapFromArrays", arguments.all().subList(0, Math.min(2, arguments.count()))));
            return Formula.of("m", "(mapKeys(m), mapValues(m))")
                    .apply(arguments, arguments.resolver().call(arguments.name(), operands));
        }
        Expression range = Formula.of(
                        "m, last = arrayMax(mapKeys(m))", "range(arrayMin(mapKeys(m)), last + notEmpty(m))")
                .rewrite(arguments);
        return Formula.of("m, keys", "mapFromArrays(keys, arrayMap(k -> m[k], keys))")
                .apply(
                        arguments,
                        arguments.get(0),
                        arguments.resolver().cast(range, Types.array(((MapType) arguments.type(0)).key())));
    }

    private static Expression map(Arguments arguments) {
        if (arguments.count() % 2 != 0) {
            throw arguments.error(ErrorCode.NUMBER_OF_ARGUMENTS_DOESNT_MATCH, "takes an even number of arguments");
        }
        return fromArrays(arguments, everyOther(arguments, 0), everyOther(arguments, 1));
    }

    private static Expression everyOther(Arguments arguments, int first) {
        return arguments
                .resolver()
                .call(
                        "array",
                        IntStream.range(0, arguments.count() / 2)
                                .mapToObj(i -> arguments.get(2 * i + first))
                                .toList());
    }

    private static Expression fromArrays(Arguments arguments, Expression keys, Expression values) {
        Expression pairs = arguments.call("arrayZip", keys, values);
        return arguments
                .resolver()
                .cast(pairs, Types.map(ArrayColumn.elementType(keys.type()), ArrayColumn.elementType(values.type())));
    }

    private static Binding side(Arguments arguments, int position) {
        MapType map = (MapType) arguments.require(0, MapType.class::isInstance, "a map");
        DataType type = Types.array(map.entry().elements().get(position));
        return Binding.total(type, operands -> {
            ArrayColumn maps = (ArrayColumn) operands.flat(0);
            return new ArrayColumn(
                    type, ((TupleColumn) maps.elements()).elements().get(position), maps.offsets(), maps.size());
        });
    }
}
