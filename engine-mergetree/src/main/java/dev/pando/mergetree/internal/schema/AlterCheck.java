package dev.pando.mergetree.internal.schema;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.ColumnExpressions;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.definition.TableKeys;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.internal.text.Quoting;
import java.util.Optional;

/** Refuses an ALTER after which existing parts could not be read, or would not be sorted and partitioned rightly. */
public final class AlterCheck {
    private AlterCheck() {}

    /** Checks the columns. This comes before {@code after} is compiled, which fails less clearly without a key column. */
    public static void checkColumns(TableSchema before, TableDefinition after) {
        for (ColumnDefinition column : before.definition().columns()) {
            Optional<ColumnDefinition> changed = after.column(column.id());
            if (before.isKeyColumn(column.name())) {
                checkKeyColumn(column, changed);
            }
            changed.ifPresent(kept -> checkKeptColumn(column, kept, before.compiler()));
        }
        ColumnExpressions defaults = new ColumnExpressions(after, before.compiler());
        for (ColumnDefinition column : after.storedColumns()) {
            if (before.definition().column(column.id()).isEmpty()
                    && !before.compiler().isDeterministic(defaults.defaultOf(column, ColumnDefinition::isStored))) {
                throw new PandoException(
                        ErrorCode.BAD_ARGUMENTS,
                        ("The default of the new column %s is not deterministic, so existing rows would differ from read to "
                                        + "read. Add the column first, then give it the default with MODIFY COLUMN")
                                .formatted(name(column)));
            }
        }
    }

    public static void checkKeys(TableSchema before, TableSchema after) {
        TableKeys oldKeys = before.definition().keys();
        TableKeys newKeys = after.definition().keys();
        if (before.granuleRows() != after.granuleRows()) {
            throw new PandoException(ErrorCode.READONLY_SETTING, "The setting index_granularity cannot be changed");
        }
        if (!oldKeys.partition().equals(newKeys.partition())) {
            throw new PandoException(ErrorCode.BAD_ARGUMENTS, "The partition key cannot be changed");
        }
        int kept = oldKeys.sorting().size();
        if (!oldKeys.primary().equals(newKeys.primary())
                || newKeys.sorting().size() < kept
                || !newKeys.sorting().subList(0, kept).equals(oldKeys.sorting())) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "The primary key cannot change, and the sorting key %s can only grow at its end"
                            .formatted(oldKeys.sorting()));
        }
        // Existing parts stay sorted only if what is appended is the same in all of their rows.
        for (Expression appended :
                after.sortingKey().elements().subList(kept, newKeys.sorting().size())) {
            for (Expression.Input input : appended.inputs()) {
                ColumnDefinition column =
                        after.definition().column(input.name()).orElseThrow();
                if (before.definition().column(column.id()).isPresent()
                        || column.expression().isPresent()) {
                    throw new PandoException(
                            ErrorCode.BAD_ARGUMENTS,
                            "The sorting key can only gain columns that the same ALTER adds without a default, unlike "
                                    + name(column));
                }
            }
        }
    }

    private static void checkKeyColumn(ColumnDefinition column, Optional<ColumnDefinition> changed) {
        String change;
        if (changed.isEmpty()) {
            change = "dropped";
        } else if (!changed.get().name().equals(column.name())) {
            change = "renamed";
        } else if (!Conversions.keepsValues(column.type(), changed.get().type())) {
            change = "changed from %s to %s"
                    .formatted(column.type(), changed.get().type());
        } else {
            return;
        }
        throw new PandoException(
                ErrorCode.ALTER_OF_COLUMN_IS_FORBIDDEN,
                "Column %s is part of a key, and cannot be %s".formatted(name(column), change));
    }

    private static void checkKeptColumn(ColumnDefinition column, ColumnDefinition kept, ExpressionCompiler compiler) {
        if (column.isStored() != kept.isStored()) {
            throw new PandoException(
                    ErrorCode.ALTER_OF_COLUMN_IS_FORBIDDEN,
                    "Column %s cannot change between stored and ALIAS. Drop it and add it again"
                            .formatted(name(column)));
        }
        if (column.isStored() && !column.type().equals(kept.type())) {
            var unused = compiler.cast(Expression.Input.of(column.field()), kept.type());
            if (!Conversions.neverFails(column.type().plain(), kept.type().plain())) {
                throw new PandoException(
                        ErrorCode.NOT_IMPLEMENTED,
                        ("Changing column %s from %s to %s is not implemented, because the conversion fails on some values. "
                                        + "Add a column of the new type, and fill it with ALTER TABLE ... UPDATE")
                                .formatted(name(column), column.type(), kept.type()));
            }
        }
    }

    private static String name(ColumnDefinition column) {
        return Quoting.identifier(column.name());
    }
}
