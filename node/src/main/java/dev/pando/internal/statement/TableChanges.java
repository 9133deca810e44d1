package dev.pando.internal.statement;

import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.definition.ColumnAssignment;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.distributed.internal.table.DistributedTable;
import dev.pando.internal.definition.Alteration;
import dev.pando.internal.definition.Unsupported;
import dev.pando.mergetree.internal.state.Mutation;
import dev.pando.mergetree.internal.table.MergeTreeTable;
import dev.pando.mergetree.internal.table.WriteSettings;
import dev.pando.query.internal.analyzer.SqlExpressionCompiler;
import dev.pando.query.internal.syntax.AlterCommand;
import dev.pando.query.internal.syntax.DefinitionStatement;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.MaintenanceStatement;
import dev.pando.query.internal.syntax.PartitionNode;
import dev.pando.query.internal.syntax.QualifiedName;
import dev.pando.query.internal.syntax.SqlPrinter;
import dev.pando.query.internal.syntax.Statement;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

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
        } else if (statement instanceof Statement.Delete delete) {
            // The rows must be gone when DELETE returns.
            QueryContext waiting = context.get(WriteSettings.MUTATIONS_SYNC) > 0
                    ? context
                    : context.withSettings(context.settings().with(WriteSettings.MUTATIONS_SYNC, "1"));
            mutate(
                    mergeTree(delete.table(), "DELETE", context),
                    List.of(new AlterCommand.DeleteRows(delete.partition(), delete.where())),
                    waiting);
        } else {
            MaintenanceStatement.Optimize optimize = (MaintenanceStatement.Optimize) statement;
            Unsupported.refuseIf(optimize.deduplicate(), "OPTIMIZE ... DEDUPLICATE");
            Unsupported.refuseIf(optimize.cleanup(), "OPTIMIZE ... CLEANUP");
            MergeTreeTable table = mergeTree(optimize.table(), "OPTIMIZE", context);
            table.optimize(partitionId(table, optimize.partition(), context), optimize.isFinal(), context);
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
        if (commands.stream().allMatch(AlterCommand.RowCommand.class::isInstance)) {
            mutate(mergeTree(alter.table(), "A mutation", context), commands, context);
        } else if (commands.stream().allMatch(AlterCommand.PartitionCommand.class::isInstance)) {
            new PartitionChanges(services)
                    .run(
                            alter.table(),
                            commands.stream()
                                    .map(AlterCommand.PartitionCommand.class::cast)
                                    .toList(),
                            context);
        } else {
            Unsupported.refuseIf(
                    commands.stream()
                            .anyMatch(command -> command instanceof AlterCommand.RowCommand
                                    || command instanceof AlterCommand.PartitionCommand),
                    "An ALTER that mixes changes of columns, rows and partitions");
            SqlExpressionCompiler compiler = services.queries().compiler(context);
            services.table(alter.table(), context)
                    .alter(definition -> Alteration.apply(definition, commands, compiler), context);
        }
    }

    private void truncate(DefinitionStatement.TruncateTable truncate, QueryContext context) {
        if (truncate.ifExists() && !services.catalog().exists(Services.resolve(truncate.table(), context))) {
            return;
        }
        if (services.table(truncate.table(), context) instanceof DistributedTable distributed) {
            distributed.outbox().clear();
        } else {
            mergeTree(truncate.table(), "TRUNCATE", context).dropParts(Optional.empty(), context);
        }
    }

    private void mutate(MergeTreeTable table, List<AlterCommand> commands, QueryContext context) {
        UnaryOperator<ExpressionNode> standAlone = services.constants(context)::standAlone;
        Set<Optional<String>> partitions = new LinkedHashSet<>();
        List<Mutation.Command> steps = new ArrayList<>();
        for (AlterCommand command : commands) {
            if (command instanceof AlterCommand.UpdateRows update) {
                partitions.add(partitionId(table, update.partition(), context));
                steps.add(new Mutation.Update(
                        update.assignments().stream()
                                .map(assignment -> new ColumnAssignment(
                                        assignment.column(), SqlPrinter.print(standAlone.apply(assignment.value()))))
                                .toList(),
                        SqlPrinter.print(standAlone.apply(update.where()))));
            } else if (command instanceof AlterCommand.DeleteRows delete) {
                partitions.add(partitionId(table, delete.partition(), context));
                steps.add(new Mutation.Delete(SqlPrinter.print(standAlone.apply(delete.where()))));
            } else {
                throw Unsupported.feature("ALTER TABLE ... " + SqlPrinter.print(command));
            }
        }
        Unsupported.refuseIf(partitions.size() > 1, "One ALTER whose mutations name different partitions");
        table.mutate(
                steps,
                partitions.iterator().next(),
                commands.stream().map(SqlPrinter::print).collect(Collectors.joining(", ")),
                context);
    }

    /** Returns the id of the partition that is named, or nothing for all of them. */
    private Optional<String> partitionId(
            MergeTreeTable table, @Nullable PartitionNode partition, QueryContext context) {
        return new PartitionChanges(services).partitionId(table, partition, context);
    }

    private MergeTreeTable mergeTree(QualifiedName name, String statement, QueryContext context) {
        return services.table(name, MergeTreeTable.class, statement, context);
    }
}
