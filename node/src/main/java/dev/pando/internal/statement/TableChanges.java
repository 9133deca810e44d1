package dev.pando.internal.statement;

import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.failure.Unsupported;
import dev.pando.core.internal.storage.Storage;
import dev.pando.distributed.internal.table.DistributedTable;
import dev.pando.internal.definition.Alteration;
import dev.pando.internal.rowless.ForwardingView;
import dev.pando.internal.rowless.MemoryTable;
import dev.pando.internal.rowless.NullTable;
import dev.pando.mergetree.internal.table.MergeTreeTable;
import dev.pando.mergetree.internal.table.WriteSettings;
import dev.pando.query.internal.syntax.AlterCommand;
import dev.pando.query.internal.syntax.DefinitionStatement;
import dev.pando.query.internal.syntax.MaintenanceStatement;
import dev.pando.query.internal.syntax.QualifiedName;
import dev.pando.query.internal.syntax.SqlPrinter;
import dev.pando.query.internal.syntax.Statement;
import java.util.List;
import java.util.Optional;

/** Runs the statements that change one table through its log: ALTER, DELETE, TRUNCATE, OPTIMIZE and KILL MUTATION. */
record TableChanges(Services services) {
    /** Returns the table of a statement that this class runs, or nothing for any other statement. */
    static Optional<QualifiedName> tableOf(Statement statement) {
        if (statement instanceof DefinitionStatement.AlterTable alter) {
            return Optional.of(alter.table());
        }
        if (statement instanceof DefinitionStatement.TruncateTable truncate) {
            return Optional.of(truncate.table());
        }
        if (statement instanceof Statement.Delete delete) {
            return Optional.of(delete.table());
        }
        return statement instanceof MaintenanceStatement.Optimize optimize
                ? Optional.of(optimize.table())
                : Optional.empty();
    }

    void run(Statement statement, QueryContext context) {
        if (statement instanceof DefinitionStatement.AlterTable alter) {
            alter(alter, context);
        } else if (statement instanceof DefinitionStatement.TruncateTable truncate) {
            truncate(truncate, context);
        } else if (statement instanceof Statement.Delete delete
                && services.table(delete.table(), context) instanceof MemoryTable table) {
            new MemoryChanges(services, table, context)
                    .run(List.of(new AlterCommand.DeleteRows(delete.partition(), delete.where())));
        } else if (statement instanceof Statement.Delete delete) {
            RowChanges mutations =
                    mutations(delete.table(), context).waiting(context.get(WriteSettings.LIGHTWEIGHT_DELETES_SYNC));
            mutations.run(mutations.prepare(
                    List.of(new AlterCommand.DeleteRows(delete.partition(), delete.where())),
                    mutations.table().definition()));
        } else {
            new Optimizations(services).run((MaintenanceStatement.Optimize) statement, context);
        }
    }

    /** Kills the unfinished mutations that match a condition over {@code system.mutations}, and lists them. */
    BlockStream killMutations(MaintenanceStatement.KillMutation kill, QueryContext context) {
        String sql =
                "SELECT %s AS kill_status, database, table, mutation_id, command FROM system.mutations WHERE NOT is_done AND (%s)"
                        .formatted(kill.test() ? "'unknown_status'" : "'finished'", SqlPrinter.print(kill.where()));
        try (BlockStream matches = services.select(sql, context)) {
            Block found = matches.readAll();
            for (int row = 0; row < found.rowCount() && !kill.test(); row++) {
                List<String> values =
                        found.row(row).stream().map(String::valueOf).toList();
                MergeTreeTable table =
                        mergeTree(new QualifiedName(values.get(1), values.get(2)), "KILL MUTATION", context);
                table.mutations().stream()
                        .filter(mutation -> mutation.name().equals(values.get(3)))
                        .forEach(mutation -> table.killMutation(mutation.id()));
            }
            return BlockStream.of(matches.fields(), List.of(found));
        }
    }

    private void alter(DefinitionStatement.AlterTable alter, QueryContext context) {
        List<AlterCommand> commands = alter.commands();
        if (commands.stream().allMatch(AlterCommand.PartitionCommand.class::isInstance)) {
            new PartitionChanges(services)
                    .run(
                            alter.table(),
                            commands.stream()
                                    .map(AlterCommand.PartitionCommand.class::cast)
                                    .toList(),
                            context);
            return;
        }
        if (commands.stream().anyMatch(RowChanges::isMutation)
                && services.table(alter.table(), context) instanceof MemoryTable table) {
            new MemoryChanges(services, table, context).run(commands);
            return;
        }
        List<AlterCommand> changes = commands.stream()
                .takeWhile(command -> !RowChanges.isMutation(command))
                .toList();
        List<AlterCommand> rewrites = commands.subList(changes.size(), commands.size());
        Unsupported.refuseIf(
                changes.stream().anyMatch(AlterCommand.PartitionCommand.class::isInstance)
                        || !rewrites.stream().allMatch(RowChanges::isMutation),
                "An ALTER that mixes partitions with other changes, or changes the definition after a mutation,");
        if (!changes.isEmpty()) {
            changeDefinition(alter.table(), changes, rewrites, context);
        }
        if (!rewrites.isEmpty()) {
            // As in ClickHouse, CLEAR COLUMN waits as an ALTER does.
            boolean clears = rewrites.stream().anyMatch(AlterCommand.ClearColumn.class::isInstance);
            RowChanges mutations =
                    mutations(alter.table(), context).waiting(clears ? context.get(WriteSettings.ALTER_SYNC) : 0);
            mutations.run(mutations.prepare(rewrites, mutations.table().definition()));
        }
    }

    /** The mutations that are to follow are checked too, so that a bad one changes nothing. */
    private void changeDefinition(
            QualifiedName name, List<AlterCommand> changes, List<AlterCommand> rewrites, QueryContext context) {
        Storage table = services.table(name, context);
        table.alter(
                definition -> {
                    TableDefinition next =
                            changes.get(0) instanceof AlterCommand.ModifyQuery modify && changes.size() == 1
                                    ? services.newView(context).withQuery(definition, modify.query())
                                    : Alteration.apply(definition, changes, services.constants(context));
                    if (changes.stream().anyMatch(TableChanges::takesName)) {
                        services.views().checkStillReadable(table, next, context);
                    }
                    if (!rewrites.isEmpty()) {
                        RowChanges mutations = mutations(name, context);
                        mutations
                                .table()
                                .checkMutation(
                                        next, mutations.prepare(rewrites, next).steps(), context);
                    }
                    return next;
                },
                context);
        if (changes.get(0) instanceof AlterCommand.ModifyQuery) {
            services.catalog().noteSource(table.name());
        }
        if (changes.stream().anyMatch(TableChanges::setsTtl)
                && context.get(WriteSettings.MATERIALIZE_TTL_AFTER_MODIFY)) {
            RowChanges mutations = mutations(name, context).waiting(context.get(WriteSettings.ALTER_SYNC));
            mutations.run(mutations.prepare(
                    List.of(new AlterCommand.MaterializeTtl(null)),
                    mutations.table().definition()));
        }
    }

    static boolean takesName(AlterCommand command) {
        return command instanceof AlterCommand.DropColumn || command instanceof AlterCommand.RenameColumn;
    }

    private static boolean setsTtl(AlterCommand command) {
        return (command instanceof AlterCommand.ModifyTtl modify
                        && !modify.rules().isEmpty())
                || (command instanceof AlterCommand.ModifyColumn change
                        && change.column().ttl() != null);
    }

    private RowChanges mutations(QualifiedName name, QueryContext context) {
        return new RowChanges(services, mergeTree(name, "A mutation", context), context);
    }

    private void truncate(DefinitionStatement.TruncateTable truncate, QueryContext context) {
        if (truncate.ifExists() && !services.catalog().exists(Services.resolve(truncate.table(), context))) {
            return;
        }
        if (services.table(truncate.table(), context) instanceof DistributedTable distributed) {
            distributed.outbox().clear();
        } else if (ForwardingView.resolve(services.table(truncate.table(), context), services.catalog()::table)
                instanceof MemoryTable table) {
            table.replaceRows(() -> BlockStream.of(List.of(), List.of()));
        } else if (!(services.table(truncate.table(), context) instanceof NullTable)) {
            mergeTree(truncate.table(), "TRUNCATE", context).dropParts(Optional.empty(), context);
        }
    }

    private MergeTreeTable mergeTree(QualifiedName name, String statement, QueryContext context) {
        return services.table(name, MergeTreeTable.class, statement, context);
    }
}
