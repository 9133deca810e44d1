package dev.pando.query.internal.function.collection;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Constant;
import dev.pando.core.type.DataType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.MapType;
import dev.pando.core.type.NothingType;
import dev.pando.core.type.TupleType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.cast.CommonType;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Declaration.Trait;
import dev.pando.query.internal.function.kernel.Formula;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Limits;
import dev.pando.query.internal.function.kernel.Lists;
import dev.pando.query.internal.function.kernel.Longs;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Slices;
import dev.pando.query.internal.function.kernel.Vectors;
import dev.pando.query.internal.value.ValuePrinter;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds arrays and reshapes them. */
public final class ArrayFunctions {

    private ArrayFunctions() {}

    public static void declare(Registry registry) {
        registry.define("array", 0, Registry.MANY, ArrayFunctions::array)
                .rewrittenBy(ArrayFunctions::unify)
                .with(Trait.SEES_NULLS);
        registry.define("range", 1, 3, ArrayFunctions::range);
        registry.define("arrayConcat", 1, Registry.MANY, ArrayFunctions::concat).rewrittenBy(ArrayFunctions::unify);
        registry.rewrite(
                        "arrayPushBack",
                        2,
                        2,
                        arguments -> arguments.call(
                                "arrayConcat", arguments.get(0), arguments.call("array", arguments.get(1))))
                .with(Trait.SEES_NULLS);
        registry.rewrite(
                        "arrayPushFront",
                        2,
                        2,
                        arguments -> arguments.call(
                                "arrayConcat", arguments.call("array", arguments.get(1)), arguments.get(0)))
                .with(Trait.SEES_NULLS);
        registry.rewrite(
                "arrayPopBack",
                1,
                1,
                arguments -> arguments.call(
                        "arraySlice", arguments.get(0), Constant.of(Types.INT8, 1), Constant.of(Types.INT8, -1)));
        registry.rewrite(
                "arrayPopFront",
                1,
                1,
                arguments -> arguments.call("arraySlice", arguments.get(0), Constant.of(Types.INT8, 2)));
        registry.define("arraySlice", 2, 3, ArrayFunctions::slice)
                .rewrittenBy(ArrayFunctions::withoutNullBounds)
                .with(Trait.SEES_NULLS);
        registry.define(
                "arrayReverse",
                1,
                1,
                arguments -> pick(arguments, (arrays, row, picks) -> {
                    for (int i = arrays.end(row) - 1; i >= arrays.start(row); i--) {
                        picks.add(i);
                    }
                }));
        registry.define(
                "arrayCompact",
                1,
                1,
                arguments -> pick(arguments, (arrays, row, picks) -> {
                    for (int i = arrays.start(row); i < arrays.end(row); i++) {
                        if (i == arrays.start(row) || arrays.elements().compare(i, arrays.elements(), i - 1) != 0) {
                            picks.add(i);
                        }
                    }
                }));
        registry.define("arrayFlatten", 1, 1, ArrayFunctions::flatten).anyCase("flatten");
        registry.define("arrayZip", 1, Registry.MANY, ArrayFunctions::zip);
        registry.rewrite("arrayEnumerate", 1, 1, arguments -> {
            arguments.requireArray(0);
            Expression one = Constant.of(Types.UINT8, 1);
            return arguments.call(
                    "range",
                    one,
                    arguments.call(
                            "toUInt32", arguments.call("plus", arguments.call("length", arguments.get(0)), one)));
        });
        registry.define("arrayStringConcat", 1, 2, ArrayFunctions::join).anyCase("array_to_string");
    }

    /** Chooses among one row's elements. */
    private interface Rule {
        void pick(Lists arrays, int row, Picks picks);
    }

    private static Binding pick(Arguments arguments, Rule rule) {
        DataType type = Types.array(arguments.requireArray(0));
        return Binding.total(type, operands -> {
            Lists arrays = operands.lists(0);
            return Picks.of(type, arrays.elements(), operands.rows(), (row, picks) -> rule.pick(arrays, row, picks));
        });
    }

    private static @Nullable Expression unify(Arguments arguments) {
        DataType type = CommonType.ofExpressions(arguments.all());
        return arguments.all().stream().allMatch(argument -> argument.type().equals(type))
                ? null
                : arguments
                        .resolver()
                        .call(
                                arguments.name(),
                                arguments.all().stream()
                                        .map(argument -> arguments.resolver().cast(argument, type))
                                        .toList());
    }

    private static Binding array(Arguments arguments) {
        DataType type = Types.array(
                arguments.count() == 0 ? NothingType.NOTHING : arguments.get(0).type());
        return Binding.total(type, operands -> {
            ArrayColumn.Builder results = new ArrayColumn.Builder(type, operands.rows());
            for (int row = 0; row < operands.rows(); row++) {
                for (int i = 0; i < operands.count(); i++) {
                    results.elements().append(operands.raw(i), row);
                }
                results.endValue();
            }
            return results.build();
        });
    }

    private static Binding concat(Arguments arguments) {
        DataType type = Types.array(arguments.requireArray(0));
        return Binding.total(type, operands -> {
            Lists[] parts = IntStream.range(0, operands.count())
                    .mapToObj(operands::lists)
                    .toArray(Lists[]::new);
            ArrayColumn.Builder results = new ArrayColumn.Builder(type, operands.rows());
            for (int row = 0; row < operands.rows(); row++) {
                for (Lists part : parts) {
                    results.elements().appendRange(part.elements(), part.start(row), part.end(row));
                }
                results.endValue();
            }
            return results.build();
        });
    }

    private static Binding range(Arguments arguments) {
        IntStream.range(0, arguments.count()).forEach(arguments::requireInteger);
        IntegerType element =
                Kinds.storage(CommonType.ofExpressions(arguments.all()).nonNull());
        DataType type = Types.array(element);
        return Binding.fallible(type, operands -> {
            Longs starts = operands.count() > 1 ? operands.longs(0) : Longs.constant(0);
            Longs ends = operands.longs(operands.count() > 1 ? 1 : 0);
            Longs steps = operands.count() > 2 ? operands.longs(2) : Longs.constant(1);
            int[] offsets = new int[operands.rows() + 1];
            for (int row = 0; row < operands.rows(); row++) {
                if (operands.count() == 1 && element.isSigned() && ends.get(row) < 0) {
                    throw arguments.error(
                            ErrorCode.ARGUMENT_OUT_OF_BOUND, "cannot count from 0 up to " + ends.get(row));
                }
                long length =
                        rangeLength(arguments, starts.get(row), ends.get(row), steps.get(row), element.isSigned());
                if (length < 0 || length > Limits.MOST_ELEMENTS - offsets[row]) {
                    throw arguments.error(
                            ErrorCode.ARGUMENT_OUT_OF_BOUND,
                            "would make over " + Limits.MOST_ELEMENTS + " elements for one block");
                }
                offsets[row + 1] = offsets[row] + (int) length;
            }
            long[] values = new long[offsets[operands.rows()]];
            for (int row = 0; row < operands.rows(); row++) {
                for (int i = offsets[row]; i < offsets[row + 1]; i++) {
                    values[i] = starts.get(row) + (i - offsets[row]) * steps.get(row);
                }
            }
            return new ArrayColumn(type, new LongColumn(element, values), offsets, operands.rows());
        });
    }

    private static long rangeLength(Arguments arguments, long start, long end, long step, boolean signed) {
        if (step == 0) {
            throw arguments.error(ErrorCode.ARGUMENT_OUT_OF_BOUND, "cannot take a step of zero");
        }
        int direction = signed && step < 0 ? -1 : 1;
        int order = signed ? Long.compare(end, start) : Long.compareUnsigned(end, start);
        return order * direction <= 0 ? 0 : Long.divideUnsigned((end - start) * direction - 1, step * direction) + 1;
    }

    /** A NULL offset is the start, and a NULL length reaches the end. */
    private static @Nullable Expression withoutNullBounds(Arguments arguments) {
        if (arguments.type(0).equals(Kinds.NULL)) {
            return arguments.get(0);
        }
        if (arguments.all().stream().skip(1).noneMatch(bound -> bound.type().isNullable())) {
            return null;
        }
        return Formula.of(
                        "a, start, size = NULL",
                        "arraySlice(a, ifNull(toInt64(start), 1), ifNull(toInt64(size), toInt64(length(a))))")
                .rewrite(arguments);
    }

    private static Binding slice(Arguments arguments) {
        DataType type = Types.array(arguments.requireArray(0));
        IntStream.range(1, arguments.count()).forEach(arguments::requireInteger);
        return Binding.total(type, operands -> {
            Lists arrays = operands.lists(0);
            Longs offsets = operands.longs(1);
            Longs lengths = operands.count() == 3 ? operands.longs(2) : Longs.constant(Slices.REST);
            return Picks.of(
                    type,
                    arrays.elements(),
                    operands.rows(),
                    (row, picks) -> picks.addRange(
                            arrays.start(row) + Slices.start(arrays.length(row), offsets.get(row)),
                            arrays.start(row) + Slices.end(arrays.length(row), offsets.get(row), lengths.get(row))));
        });
    }

    private static Binding flatten(Arguments arguments) {
        arguments.requireArray(0);
        return Binding.total(
                flattened(Vectors.empty(arguments.type(0))).type(), operands -> flattened(operands.flat(0)));
    }

    private static Column flattened(Column column) {
        ArrayColumn outer = (ArrayColumn) column;
        if (!(outer.elements() instanceof ArrayColumn inner) || inner.type() instanceof MapType) {
            return outer;
        }
        int[] offsets = new int[outer.size() + 1];
        Arrays.setAll(offsets, row -> inner.offsets()[outer.offsets()[row]]);
        return flattened(new ArrayColumn(inner.type(), inner.elements(), offsets, outer.size()));
    }

    private static Binding zip(Arguments arguments) {
        DataType type = Types.array(new TupleType(IntStream.range(0, arguments.count())
                .mapToObj(arguments::requireArray)
                .toList()));
        return Binding.fallible(type, operands -> Vectors.zip(type, operands.columns()));
    }

    /** NULL elements are left out. */
    private static Binding join(Arguments arguments) {
        ValuePrinter printer = ValuePrinter.plain(
                arguments.requireArray(0),
                ValuePrinter.Style.of(arguments.resolver().zone()));
        byte[] separator = arguments.count() == 2 ? arguments.constantBytes(1) : new byte[0];
        return Binding.fallible(Types.STRING, operands -> {
            Lists arrays = operands.lists(0);
            return Vectors.strings(Types.STRING, operands.rows(), (row, out) -> {
                int separatorLength = 0;
                for (int i = arrays.start(row); i < arrays.end(row); i++) {
                    if (!arrays.elements().isNull(i)) {
                        out.write(separator, 0, separatorLength);
                        printer.print(arrays.elements(), i, out);
                        separatorLength = separator.length;
                    }
                }
            });
        });
    }
}
