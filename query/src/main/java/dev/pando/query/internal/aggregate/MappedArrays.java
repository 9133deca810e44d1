package dev.pando.query.internal.aggregate;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.type.ArrayType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.TupleType;
import dev.pando.core.type.Types;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Declares sumMap, minMap and maxMap over an array of keys and arrays of values, or a tuple of those. */
final class MappedArrays {
    private MappedArrays() {}

    static void declare(Declarations declarations) {
        declarations.declare("sumMappedArrays", call -> bind(call, Sums::sum, true));
        declarations.declare("sumMapWithOverflow", call -> bind(call, Sums::sumWithOverflow, true));
        declarations.declare(
                "minMappedArrays", call -> bind(call, values -> Choices.pick(values, Choices.Rule.LEAST), false));
        declarations.declare(
                "maxMappedArrays", call -> bind(call, values -> Choices.pick(values, Choices.Rule.GREATEST), false));
    }

    private static Aggregate bind(Signature given, Function<Signature, Aggregate> function, boolean dropsZeros) {
        Signature call = given.arguments().size() == 1 && given.arguments().get(0) instanceof TupleType tuple
                ? given.with(given.name(), tuple.elements())
                : given;
        List<DataType> elements = call
                .withoutParameters()
                .arity(2, Integer.MAX_VALUE)
                .require(0, call.arguments().size(), ArrayType.class::isInstance)
                .arguments()
                .stream()
                .map(ArrayColumn::elementType)
                .toList();
        List<Aggregate> functions = elements.stream()
                .skip(1)
                .map(type -> {
                    Aggregate ofValues = function.apply(call.with(call.name(), List.of(type.nonNull())));
                    return type.isNullable()
                            ? Combinators.skippingNulls(
                                    new Aggregate(ofValues.resultType(), false, ofValues.newStates()))
                            : ofValues;
                })
                .toList();
        boolean hasNulls = elements.stream().skip(1).anyMatch(DataType::isNullable);
        DataType type = new TupleType(
                Stream.concat(Stream.of(elements.get(0)), functions.stream().map(Aggregate::resultType))
                        .map(Types::array)
                        .toList());
        return new Aggregate(
                type,
                false,
                () -> new KeyedStates(
                        elements.get(0),
                        TupleStates.of(functions),
                        (groups, arguments) -> split(groups, arguments, dropsZeros),
                        (keys, values, results) -> finish(keys, values, dropsZeros && !hasNulls, results)));
    }

    private static KeyedStates.Entries split(int[] groups, Block arguments, boolean dropsNulls) {
        Elements elements = Elements.of(
                groups,
                arguments.columnCount() == 1
                        ? new Block(((TupleColumn) arguments.column(0).flat()).elements(), arguments.rowCount())
                        : arguments);
        Block entries = new Block(elements.columns(), elements.groups().length);
        int[] owners = elements.groups();
        int count = entries.columnCount();
        if (dropsNulls
                && entries.columns().stream()
                        .skip(1)
                        .allMatch(values -> values.type().isNullable())) {

            boolean[] isEmpty = new boolean[owners.length];
            Arrays.fill(isEmpty, true);
            for (Column values : entries.columns().subList(1, count)) {
                for (int row = 0; row < isEmpty.length; row++) {
                    isEmpty[row] &= values.isNull(row);
                }
            }
            int[] kept = IntStream.range(0, isEmpty.length)
                    .filter(row -> !isEmpty[row])
                    .toArray();
            entries = entries.take(kept, kept.length);
            owners = Arrays.stream(kept).map(row -> elements.groups()[row]).toArray();
        }
        return new KeyedStates.Entries(
                owners, entries.column(0), entries.columns().subList(1, count));
    }

    private static void finish(Column keys, Column values, boolean dropsZeros, ColumnBuilder results) {
        Column zeros = Column.ofDefault(values.type(), 1);
        int[] rows = Arrays.stream(Results.ascending(keys))
                .filter(row -> !dropsZeros || values.compare(row, zeros, 0) != 0)
                .toArray();
        TupleColumn.Builder tuples = (TupleColumn.Builder) results;
        for (int i = 0; i < tuples.elements().size(); i++) {
            Results.appendArray(
                    i == 0 ? keys : ((TupleColumn) values).elements().get(i - 1),
                    rows,
                    rows.length,
                    tuples.elements().get(i));
        }
        tuples.endValue();
    }
}
