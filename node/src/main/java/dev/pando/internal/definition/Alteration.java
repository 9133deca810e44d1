package dev.pando.internal.definition;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.NestedColumns;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.definition.TableKeys;
import dev.pando.core.internal.failure.Unsupported;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.Field;
import dev.pando.query.internal.analyzer.SqlExpressionCompiler;
import dev.pando.query.internal.syntax.AlterCommand;
import dev.pando.query.internal.syntax.ColumnDeclaration;
import dev.pando.query.internal.syntax.SettingNode;
import dev.pando.query.internal.syntax.SqlPrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Applies the commands of an ALTER to a definition, in order. One bad command fails them all. */
public final class Alteration {
    private final ConstantValues constants;
    private final SqlExpressionCompiler compiler;
    private TableDefinition table;

    private Alteration(TableDefinition table, ConstantValues constants) {
        this.table = table;
        this.constants = constants;
        this.compiler = constants.queries().compiler(constants.context());
    }

    public static TableDefinition apply(TableDefinition table, List<AlterCommand> commands, ConstantValues constants) {
        if (table.view().isPresent()
                && !table.engine().endsWith("MergeTree")
                && !commands.stream().allMatch(AlterCommand.ModifyComment.class::isInstance)) {
            throw new PandoException(
                    ErrorCode.NOT_IMPLEMENTED, "A view's columns are those of its query, and cannot be altered");
        }
        Alteration alteration = new Alteration(table, constants);
        commands.forEach(alteration::apply);
        ColumnDeclarations.check(alteration.table, alteration.compiler);
        ElementDeclarations.check(alteration.table, alteration.compiler);
        return alteration.table;
    }

    private void apply(AlterCommand command) {
        if (command instanceof AlterCommand.AddColumn add) {
            addColumn(add);
        } else if (command instanceof AlterCommand.ModifyColumn modify) {
            find(modify.column().name(), modify.ifExists())
                    .ifPresent(column -> put(
                            ColumnDeclarations.amend(
                                    column, ColumnExpansion.withSessionValues(modify.column(), constants)),
                            modify.placement()));
        } else if (command instanceof AlterCommand.RemoveColumnProperty remove) {
            find(remove.column(), remove.ifExists()).ifPresent(column -> put(without(column, remove.property()), null));
        } else if (command instanceof AlterCommand.CommentColumn comment) {
            find(comment.column(), comment.ifExists())
                    .ifPresent(column -> put(column.withComment(comment.comment()), null));
        } else if (command instanceof AlterCommand.DropColumn drop) {
            dropColumn(drop);
        } else if (command instanceof AlterCommand.RenameColumn rename) {
            find(rename.column(), rename.ifExists()).ifPresent(column -> renameColumn(column, rename.newName()));
        } else if (command instanceof AlterCommand.ElementCommand element) {
            table = ElementAlteration.apply(table, element);
        } else {
            table = applyToTable(command, table.toBuilder()).build();
        }
    }

    private TableDefinition.Builder applyToTable(AlterCommand command, TableDefinition.Builder next) {
        TableKeys keys = table.keys();
        if (command instanceof AlterCommand.ModifyOrderBy order) {
            return next.keys(new TableKeys(
                    keys.partition(),
                    StorageClauses.withVersion(
                            StorageClauses.elements(order.key()), table.engine(), table.engineArguments()),
                    keys.primary(),
                    keys.sampling()));
        }
        if (command instanceof AlterCommand.ModifySampleBy sample) {
            return next.keys(new TableKeys(
                    keys.partition(),
                    keys.sorting(),
                    keys.primary(),
                    Optional.ofNullable(sample.key()).map(SqlPrinter::print)));
        }
        if (command instanceof AlterCommand.ModifyTtl modify) {
            if (modify.rules().isEmpty() && table.ttl().isEmpty()) {
                throw new PandoException(ErrorCode.BAD_ARGUMENTS, "The table has no TTL to remove");
            }
            return next.ttl(
                    modify.rules().stream().map(ElementDeclarations::ttl).toList());
        }
        if (command instanceof AlterCommand.ModifySettings modify) {
            return next.settings(StorageClauses.withSettings(table.engine(), table.settings(), modify.settings()));
        }
        if (command instanceof AlterCommand.ResetSettings reset) {
            return next.settings(StorageClauses.withSettings(
                    table.engine(),
                    table.settings(),
                    reset.names().stream()
                            .map(name -> new SettingNode(name, null))
                            .toList()));
        }
        if (command instanceof AlterCommand.ModifyComment comment) {
            return next.comment(comment.comment());
        }
        throw Unsupported.feature("ALTER TABLE ... " + SqlPrinter.print(command));
    }

    private void addColumn(AlterCommand.AddColumn add) {
        AlterCommand.Placement placement = add.placement();
        for (ColumnDeclaration column : ColumnExpansion.expand(add.column(), constants)) {
            if (table.column(column.name()).isEmpty()) {
                put(ColumnDeclarations.define(table.nextId(), column, fields(), compiler), placement);
                placement = new AlterCommand.Placement(column.name());
            } else if (!add.ifNotExists()) {
                throw duplicate(column.name());
            }
        }
    }

    /** The name of a Nested stands for all of its arrays. */
    private void dropColumn(AlterCommand.DropColumn drop) {
        List<Field> arrays = NestedColumns.group(fields()).get(drop.column());
        if (arrays == null || table.column(drop.column()).isPresent()) {
            find(drop.column(), drop.ifExists()).ifPresent(column -> setColumns(others(column)));
        } else {
            setColumns(table.columns().stream()
                    .filter(column -> !arrays.contains(column.field()))
                    .toList());
        }
    }

    private List<Field> fields() {
        return table.columns().stream().map(ColumnDefinition::field).toList();
    }

    /** Keys keep the old name, so the engine refuses to rename one of their columns. */
    private void renameColumn(ColumnDefinition renamed, String newName) {
        if (table.column(newName).isPresent()) {
            throw duplicate(newName);
        }
        table = Renaming.apply(table, renamed.name(), newName);
    }

    private static ColumnDefinition without(ColumnDefinition column, AlterCommand.ColumnProperty property) {
        ColumnDefinition changed = switch (property) {
            case COMMENT -> column.withComment("");
            case CODEC -> column.withCodecs(List.of());
            case TTL -> column.withTtl(Optional.empty());
            case DEFAULT, MATERIALIZED, ALIAS ->
                property.name().equals(column.kind().name())
                        ? column.withExpression(ColumnDefinition.Kind.PLAIN, Optional.empty())
                        : column;
        };
        if (changed.equals(column)) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "Column %s has no %s to remove".formatted(Quoting.identifier(column.name()), property));
        }
        return changed;
    }

    /** Adds or replaces a column. Without a placement, a new one goes last and an old one stays. */
    private void put(ColumnDefinition column, AlterCommand.@Nullable Placement placement) {
        List<ColumnDefinition> columns = others(column);
        int position = table.column(column.id()).map(table.columns()::indexOf).orElse(columns.size());
        String after = placement == null ? null : placement.after();
        boolean staysAfterItself =
                column.name().equals(after) && table.column(column.id()).isPresent();
        if (placement != null && !staysAfterItself) {
            position = after == null ? 0 : columns.indexOf(lastNamed(after)) + 1;
        }
        columns.add(position, column);
        setColumns(columns);
    }

    private List<ColumnDefinition> others(ColumnDefinition column) {
        return table.columns().stream()
                .filter(other -> other.id() != column.id())
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private void setColumns(List<ColumnDefinition> columns) {
        table = table.toBuilder().columns(columns).build();
    }

    private Optional<ColumnDefinition> find(String name, boolean mayBeMissing) {
        Optional<ColumnDefinition> column = table.column(name);
        if (column.isEmpty() && !mayBeMissing) {
            throw new PandoException(
                    ErrorCode.NO_SUCH_COLUMN_IN_TABLE, "The table has no column " + Quoting.identifier(name));
        }
        return column;
    }

    private static PandoException duplicate(String name) {
        return new PandoException(
                ErrorCode.DUPLICATE_COLUMN, "Column %s already exists".formatted(Quoting.identifier(name)));
    }

    /** Returns a column, or the last array of a Nested. */
    private ColumnDefinition lastNamed(String name) {
        List<Field> arrays = NestedColumns.group(fields()).get(name);
        return table.column(name)
                .or(() -> find(
                        arrays == null ? name : arrays.get(arrays.size() - 1).name(), false))
                .orElseThrow();
    }
}
