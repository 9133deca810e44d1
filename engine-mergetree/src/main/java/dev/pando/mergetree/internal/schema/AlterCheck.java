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
import dev.pando.core.type.Field;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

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
            if (Field.indexOf(before.mergeMode().arguments(), column.name()) >= 0) {
                checkEngineColumn(column, changed, before.mergeMode());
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

    /** Returns the columns of {@code after} whose new type may fail to hold a value that is stored. */
    public static List<Field> riskyColumns(TableDefinition before, TableDefinition after) {
        return after.storedColumns().stream()
                .filter(column -> before.column(column.id())
                        .filter(old -> !Conversions.neverFails(
                                old.type().plain(), column.type().plain()))
                        .isPresent())
                .map(ColumnDefinition::field)
                .toList();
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
        List<String> kept =
                newKeys.sorting().stream().filter(oldKeys.sorting()::contains).toList();
        if (!oldKeys.primary().equals(newKeys.primary()) || !kept.equals(oldKeys.sorting())) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "The primary key cannot change, and the sorting key %s can only grow".formatted(oldKeys.sorting()));
        }
        // Existing parts stay sorted only if what is added is the same in all of their rows.
        List<Expression> added = IntStream.range(0, newKeys.sorting().size())
                .filter(position -> !kept.contains(newKeys.sorting().get(position)))
                .mapToObj(after.sortingKey().elements()::get)
                .toList();
        for (Expression element : added) {
            for (Expression.Input input : element.inputs()) {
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

    /** The engine names its columns, and the order of versions must not change. */
    private static void checkEngineColumn(ColumnDefinition column, Optional<ColumnDefinition> changed, MergeMode mode) {
        boolean isHarmless = changed.filter(kept -> kept.name().equals(column.name())
                        && (!mode.isDecisive(column.name())
                                || kept.type().equals(column.type())
                                || (mode.version().equals(Optional.of(column.field()))
                                        && Conversions.widens(column.type(), kept.type()))))
                .isPresent();
        if (!isHarmless) {
            throw new PandoException(
                    ErrorCode.ALTER_OF_COLUMN_IS_FORBIDDEN,
                    "Column %s is an argument of the engine, and cannot be dropped, renamed or given this type"
                            .formatted(name(column)));
        }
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
            if (column.type().isNullable()
                    && !kept.type().isNullable()
                    && kept.expression().isEmpty()) {
                throw new PandoException(
                        ErrorCode.BAD_ARGUMENTS,
                        "Column %s needs a DEFAULT to take the place of NULL in %s"
                                .formatted(name(column), kept.type()));
            }
        }
    }

    private static String name(ColumnDefinition column) {
        return Quoting.identifier(column.name());
    }
}
