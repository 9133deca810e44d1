package dev.pando.internal.insert;

import static java.util.Objects.requireNonNull;

import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.internal.column.Columns;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.ColumnExpressions;
import dev.pando.core.internal.definition.NestedColumns;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.type.Field;
import dev.pando.query.internal.format.LoadedBlock;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Computes the values that an insert did not give, each column after those that its expression reads. */
final class ColumnDefaults {
    private final TableDefinition table;
    private final List<Field> given;
    private final LoadedBlock block;
    private final ExpressionCompiler compiler;
    private final Map<String, Column> columns = new HashMap<>();
    /** The rows of each column that are still to be computed. */
    private final Map<String, BitSet> missing = new HashMap<>();

    ColumnDefaults(TableDefinition table, List<Field> given, LoadedBlock block, ExpressionCompiler compiler) {
        this.table = table;
        this.given = given;
        this.block = block;
        this.compiler = compiler;
    }

    /** Returns every stored column of the table. */
    Block complete() {
        int rows = block.rows().rowCount();
        for (Field field : table.storedFields()) {
            int position = given.indexOf(field);
            BitSet all = new BitSet();
            all.set(0, position < 0 ? rows : 0);
            columns.put(
                    field.name(),
                    position < 0
                            ? Column.ofDefault(field.type(), rows)
                            : block.rows().column(position));
            missing.put(field.name(), position < 0 ? all : block.omitted().get(position));
        }
        return new Block(table.storedFields().stream().map(this::completed).toList(), rows);
    }

    private Column completed(Field field) {
        ColumnDefinition definition = table.column(field.name()).orElseThrow();
        Column column = requireNonNull(columns.get(field.name()));
        BitSet omitted = missing.remove(field.name());
        boolean isPlain = definition.expression().isEmpty();
        if (omitted == null
                || omitted.isEmpty()
                || (isPlain && NestedColumns.owner(field).isEmpty())) {
            return column;
        }
        Expression expression = new ColumnExpressions(table, compiler)
                .defaultOf(definition, isPlain ? other -> isGiven(other, omitted) : ColumnDefinition::isStored);
        List<Field> inputs =
                expression.inputs().stream().map(Expression.Input::field).toList();
        Block all = new Block(inputs.stream().map(this::completed).toList(), column.size());
        int[] rows = omitted.stream().toArray();
        Block needed = rows.length == all.rowCount() ? all : all.take(rows, rows.length);
        try {
            Column filled = Columns.overwrite(
                    column,
                    rows,
                    compiler.evaluator(List.of(expression), inputs)
                            .evaluate(needed)
                            .column(0));
            columns.put(field.name(), filled);
            return filled;
        } catch (PandoException e) {
            throw e.withContext("The %s of column %s".formatted(definition.kind(), field));
        }
    }

    /** Returns whether the insert gave a column in all of some rows. */
    private boolean isGiven(ColumnDefinition column, BitSet rows) {
        int position = given.indexOf(column.field());
        return position >= 0 && !block.omitted().get(position).intersects(rows);
    }
}
