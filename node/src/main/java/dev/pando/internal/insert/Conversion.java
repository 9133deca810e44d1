package dev.pando.internal.insert;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.internal.column.Columns;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Field;
import dev.pando.core.type.NothingType;
import dev.pando.query.internal.format.LoadedBlock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Casts columns by position. NULL for a column that cannot hold it stands for the column's default. */
final class Conversion {
    private final List<Field> targets;
    /** For each column, the cast of the values that are kept. */
    private final List<ExpressionCompiler.Evaluator> casts = new ArrayList<>();

    Conversion(List<Field> sources, List<Field> targets, ExpressionCompiler compiler) {
        if (sources.size() != targets.size()) {
            throw new PandoException(
                    ErrorCode.NUMBER_OF_COLUMNS_DOESNT_MATCH,
                    "The rows have %d columns, but the insert is into %s".formatted(sources.size(), targets));
        }
        this.targets = targets;
        for (int i = 0; i < sources.size(); i++) {
            DataType source = sources.get(i).type();
            DataType target = targets.get(i).type();
            Field values = new Field("value", target.isNullable() ? source.plain() : source.nonNull());
            try {
                casts.add(
                        values.type() == NothingType.NOTHING
                                ? block -> block
                                : compiler.evaluator(
                                        List.of(compiler.cast(Expression.Input.of(values), target)), List.of(values)));
            } catch (PandoException e) {
                throw e.withContext("Column " + targets.get(i));
            }
        }
    }

    LoadedBlock apply(Block rows) {
        List<Column> columns = new ArrayList<>();
        List<BitSet> omitted = new ArrayList<>();
        for (int i = 0; i < targets.size(); i++) {
            omitted.add(new BitSet());
            try {
                columns.add(convert(rows.column(i), targets.get(i).type(), casts.get(i), omitted.get(i)));
            } catch (PandoException e) {
                throw e.withContext("Column " + targets.get(i));
            }
        }
        return new LoadedBlock(new Block(columns, rows.rowCount()), omitted);
    }

    private static Column convert(Column source, DataType target, ExpressionCompiler.Evaluator cast, BitSet omitted) {
        if (target.isNullable() || !source.type().isNullable()) {
            return cast.evaluate(Block.of(source)).column(0);
        }
        NullableColumn nullable = (NullableColumn) source.flat();
        int[] present = IntStream.range(0, source.size())
                .filter(row -> !nullable.isNull(row))
                .toArray();
        omitted.set(0, source.size());
        Arrays.stream(present).forEach(omitted::clear);
        Column defaults = Column.ofDefault(target, source.size());
        return present.length == 0
                ? defaults
                : Columns.overwrite(
                        defaults,
                        present,
                        cast.evaluate(Block.of(nullable.values().take(present, present.length)))
                                .column(0));
    }
}
