package dev.pando.internal.insert;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.internal.definition.CheckConstraint;
import dev.pando.core.internal.definition.ColumnExpressions;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.internal.text.Quoting;
import java.util.stream.IntStream;

/** Checks a table's constraints on a block that has its stored columns. */
final class Constraints {
    private Constraints() {}

    static void check(TableDefinition table, Block rows, ExpressionCompiler compiler) {
        for (CheckConstraint constraint : table.constraints()) {
            int[] passing = new int[rows.rowCount()];
            int count = compiler.filter(
                            new ColumnExpressions(table, compiler).compile(constraint.condition()),
                            table.storedFields())
                    .select(rows, passing);
            if (count < rows.rowCount()) {
                int row = IntStream.range(0, count)
                        .filter(i -> passing[i] != i)
                        .findFirst()
                        .orElse(count);
                throw new PandoException(
                        ErrorCode.VIOLATED_CONSTRAINT,
                        "Row %d of the block violates the constraint %s: %s"
                                .formatted(row + 1, Quoting.identifier(constraint.name()), constraint.condition()));
            }
        }
    }
}
