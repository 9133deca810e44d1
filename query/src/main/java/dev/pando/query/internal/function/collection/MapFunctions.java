package dev.pando.query.internal.function.collection;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.type.DataType;
import dev.pando.core.type.MapType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Declaration.Trait;
import dev.pando.query.internal.function.kernel.Registry;
import java.util.stream.IntStream;

/** Builds maps and takes them apart. A map is held as an array of pairs, so most are array functions underneath. */
public final class MapFunctions {
    private MapFunctions() {}

    public static void declare(Registry registry) {
        registry.rewrite("map", 0, Registry.MANY, MapFunctions::map).with(Trait.SEES_NULLS);
        registry.rewrite("mapFromArrays", 2, 2, arguments -> fromArrays(arguments, arguments.get(0), arguments.get(1)))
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
