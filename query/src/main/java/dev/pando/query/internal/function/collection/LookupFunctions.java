package dev.pando.query.internal.function.collection;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.Column;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.type.DataType;
import dev.pando.core.type.MapType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Declaration.Trait;
import dev.pando.query.internal.function.kernel.Formula;
import dev.pando.query.internal.function.kernel.Lists;
import dev.pando.query.internal.function.kernel.Longs;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Vectors;
import dev.pando.query.internal.function.order.Ordering;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongUnaryOperator;

/** Finds elements of arrays and maps, by position or by value. NULL equals NULL here. */
public final class LookupFunctions {
    private LookupFunctions() {}

    public static void declare(Registry registry) {
        registry.define(
                "arrayElement",
                2,
                2,
                arguments -> arguments.type(0) instanceof MapType ? valueOfKey(arguments) : elementAt(arguments));
        registry.define("has", 2, 2, arguments -> search(arguments, Types.UINT8, position -> Math.min(1, position)))
                .rewrittenBy(arguments -> arguments.type(0) instanceof MapType
                        ? arguments.resolver().call("mapContains", arguments.all())
                        : null)
                .with(Trait.SEES_NULLS);
        registry.define("indexOf", 2, 2, arguments -> search(arguments, Types.UINT64, position -> position))
                .with(Trait.SEES_NULLS);
        registry.formula("indexOfAssumeSorted(a, value)", "indexOf(a, value)").with(Trait.SEES_NULLS);
        registry.rewrite(
                "arrayElementOrNull",
                2,
                2,
                arguments -> (arguments.type(0) instanceof MapType
                                ? Formula.of("m, k", "if(mapContains(m, k), m[k], NULL)")
                                : Formula.of("a, i", "if(i != 0 AND abs(i) <= length(a), a[i], NULL)"))
                        .rewrite(arguments));
        registry.formula(
                "hasSubstr(a, b)", "arrayExists(i -> arraySlice(a, i + 1, length(b)) = b, range(length(a) + 1))");
        registry.define("countEqual", 2, 2, LookupFunctions::countEqual).with(Trait.SEES_NULLS);
        registry.define("hasAny", 2, 2, arguments -> overlap(arguments, true));
        registry.define("hasAll", 2, 2, arguments -> overlap(arguments, false));
    }

    private static Ordering ordering(Arguments arguments, DataType element, DataType sought) {
        return Ordering.between(element, sought, arguments.resolver().zone())
                .orElseThrow(() ->
                        arguments.error(ErrorCode.NO_COMMON_TYPE, "cannot compare " + element + " with " + sought));
    }

    /** Returns the position of the first element from {@code from} to {@code to} that equals a value, or -1. */
    private static int find(Ordering ordering, Column elements, int from, int to, Column values, int row) {
        for (int i = from; i < to; i++) {
            if (ordering.compare(elements, i, values, row) == 0) {
                return i;
            }
        }
        return -1;
    }

    /** Positions count from 1, or back from the end if negative. One that is out of range gives the default. */
    private static Binding elementAt(Arguments arguments) {
        DataType type = arguments.requireArray(0);
        boolean isSigned = arguments.requireInteger(1).isSigned();
        if (!arguments.get(0).inputs().isEmpty() && arguments.isConstant(1) && arguments.constantLong(1) == 0) {
            throw arguments.error(
                    ErrorCode.ZERO_ARRAY_OR_TUPLE_INDEX, "counts elements from 1, so there is no element 0");
        }
        return Binding.total(type, operands -> {
            Lists arrays = operands.lists(0);
            Longs indexes = operands.longs(1);
            int[] positions = new int[operands.rows()];
            Arrays.setAll(positions, row -> {
                long index =
                        indexes.get(row) < 0 && isSigned ? indexes.get(row) + arrays.length(row) : indexes.get(row) - 1;
                return index >= 0 && index < arrays.length(row)
                        ? arrays.start(row) + (int) index
                        : arrays.elements().size();
            });
            return Vectors.takeOrDefault(arrays.elements(), positions);
        });
    }

    private static Binding valueOfKey(Arguments arguments) {
        MapType map = (MapType) arguments.type(0);
        Ordering ordering = ordering(arguments, map.key(), arguments.type(1));
        return Binding.total(map.value(), operands -> {
            Lists maps = operands.lists(0);
            List<Column> pairs = ((TupleColumn) maps.elements()).elements();
            Column keys = operands.values(1);
            int[] positions = new int[operands.rows()];
            Arrays.setAll(positions, row -> {
                int found = find(ordering, pairs.get(0), maps.start(row), maps.end(row), keys, row & operands.mask(1));
                return found < 0 ? maps.elements().size() : found;
            });
            return Vectors.takeOrDefault(pairs.get(1), positions);
        });
    }

    /** Maps the position of the first equal element, counted from 1, or 0 if there is none. */
    private static Binding search(Arguments arguments, DataType type, LongUnaryOperator result) {
        Ordering ordering = ordering(arguments, arguments.requireArray(0), arguments.type(1));
        return Binding.total(type, operands -> {
            Lists arrays = operands.lists(0);
            Column values = operands.values(1);
            int mask = operands.mask(1);
            return operands.mapRows(type, row -> {
                int found = find(ordering, arrays.elements(), arrays.start(row), arrays.end(row), values, row & mask);
                return result.applyAsLong(found < 0 ? 0 : found + 1L - arrays.start(row));
            });
        });
    }

    private static Binding countEqual(Arguments arguments) {
        Ordering ordering = ordering(arguments, arguments.requireArray(0), arguments.type(1));
        return Binding.total(Types.UINT64, operands -> {
            Lists arrays = operands.lists(0);
            Column values = operands.values(1);
            return operands.mapRows(Types.UINT64, row -> {
                long count = 0;
                for (int i = arrays.start(row); i < arrays.end(row); i++) {
                    count += ordering.compare(arrays.elements(), i, values, row & operands.mask(1)) == 0 ? 1 : 0;
                }
                return count;
            });
        });
    }

    private static Binding overlap(Arguments arguments, boolean anySuffices) {
        Ordering ordering = ordering(arguments, arguments.requireArray(0), arguments.requireArray(1));
        return Binding.total(Types.UINT8, operands -> {
            Lists arrays = operands.lists(0);
            Lists sought = operands.lists(1);
            return operands.mapRows(Types.UINT8, row -> {
                for (int i = sought.start(row); i < sought.end(row); i++) {
                    boolean isFound =
                            find(ordering, arrays.elements(), arrays.start(row), arrays.end(row), sought.elements(), i)
                                    >= 0;
                    if (isFound == anySuffices) {
                        return isFound ? 1 : 0;
                    }
                }
                return anySuffices ? 0 : 1;
            });
        });
    }
}
