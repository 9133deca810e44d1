package dev.pando.mergetree.internal.combine;

import dev.pando.core.column.Block;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.internal.expression.AggregateFunction;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.type.AggregateFunctionType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.Field;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.SimpleAggregateFunctionType;
import dev.pando.mergetree.internal.schema.MergeMode;
import dev.pando.mergetree.internal.schema.TableSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Makes one row of each group, for AggregatingMergeTree and SummingMergeTree. Columns that have a function are folded
 * by it, and the others keep the first row's value.
 *
 * @param dropsZeros whether a row goes if all its folded values are zero
 */
record AggregatingCombiner(List<Fold> folds, boolean dropsZeros) implements Combiner {
    /** How the column at one position is folded: from states if it holds those, and otherwise from values. */
    record Fold(int position, AggregateFunction function) {}

    /** Returns the function that folds a column, if the engine does. */
    static Optional<AggregateFunction> functionOf(Field column, TableSchema schema) {
        ExpressionCompiler compiler = schema.compiler();

        List<Field> listed = schema.mergeMode().arguments();
        if (schema.isKeyColumn(column.name())
                || schema.definition().column(column.name()).isEmpty()) {
            return Optional.empty();
        }
        if (column.type() instanceof AggregateFunctionType state) {
            return Optional.of(compiler.aggregate(state.function(), state.arguments()));
        }
        if (column.type() instanceof SimpleAggregateFunctionType simple) {
            return Optional.of(compiler.aggregate(simple.function(), List.of(simple.plain())));
        }
        boolean isSummed = schema.mergeMode().kind() == MergeMode.Kind.SUMMING
                && isNumber(column.type().nonNull())
                && (listed.isEmpty() || Field.indexOf(listed, column.name()) >= 0);
        return isSummed ? Optional.of(sumOf(column.type().plain(), schema)) : Optional.empty();
    }

    static boolean isNumber(DataType type) {
        return type instanceof IntegerType || type instanceof FloatType || type instanceof DecimalType;
    }

    static AggregateFunction sumOf(DataType type, TableSchema schema) {
        return schema.compiler()
                .aggregate(type.nonNull() == IntegerType.BOOL ? "max" : "sumWithOverflow", List.of(type));
    }

    @Override
    public Block combine(Block rows, Groups groups) {
        Block folded = shorten(rows, groups);
        return dropsZeros && !folds.isEmpty() ? withoutZeros(folded) : folded;
    }

    @Override
    public Block shorten(Block rows, Groups groups) {
        Block first = groups.firstRows(rows);
        int[] groupOfRow = groups.ofRows();
        if (groupOfRow.length == groups.count()) {
            return first;
        }
        List<Column> columns = new ArrayList<>(first.columns());
        for (Fold fold : folds) {
            Column values = rows.column(fold.position).slice(0, groupOfRow.length);
            AggregateFunction.Accumulator accumulator = fold.function.newAccumulator();
            accumulator.ensureGroups(groups.count());
            if (values.type() instanceof AggregateFunctionType) {
                accumulator.merge(groupOfRow, (BytesColumn) values.flat());
                columns.set(fold.position, asType(accumulator.states(0, groups.count()), values.type()));
            } else {
                accumulator.add(groupOfRow, Block.of(values));
                columns.set(fold.position, asType(accumulator.results(0, groups.count()), values.type()));
            }
        }
        return new Block(columns, groups.count());
    }

    /** A state's type may spell its function another way, and a sum of decimals has more digits. */
    static Column asType(Column column, DataType type) {
        if (column.type().equals(type)) {
            return column;
        }
        ColumnBuilder builder = ColumnBuilder.of(type, column.size());
        builder.appendRange(column, 0, column.size());
        return builder.build();
    }

    private Block withoutZeros(Block rows) {
        boolean[] isKept = new boolean[rows.rowCount()];
        for (Fold fold : folds) {
            markUnlessDefault(rows.column(fold.position).flat(), isKept);
        }
        int[] kept =
                IntStream.range(0, isKept.length).filter(row -> isKept[row]).toArray();
        return Groups.pick(rows, kept, kept.length);
    }

    /** The default of a Nullable is NULL, so its zero is marked. */
    static void markUnlessDefault(Column column, boolean[] marks) {
        Column zero = Column.ofDefault(column.type(), 1);
        for (int row = 0; row < marks.length; row++) {
            marks[row] = marks[row] || column.compare(row, zero, 0) != 0;
        }
    }
}
