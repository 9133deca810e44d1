package dev.pando.internal.statement;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.execution.CoreSettings;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.execution.QueryControl;
import dev.pando.core.internal.failure.Unsupported;
import dev.pando.core.table.TableName;
import dev.pando.internal.cluster.ClusterTask;
import dev.pando.internal.insert.InsertTally;
import dev.pando.internal.rowless.ForwardingView;
import dev.pando.query.internal.parser.SqlParser;
import dev.pando.query.internal.syntax.AlterCommand;
import dev.pando.query.internal.syntax.DefinitionStatement;
import dev.pando.query.internal.syntax.DefinitionStatement.CreateMode;
import dev.pando.query.internal.syntax.Statement;
import dev.pando.query.internal.syntax.SystemStatement;
import dev.pando.replicated.internal.table.ReplicatedTable;
import java.util.List;
import java.util.Optional;

/** Runs this node's share of statements that were given ON CLUSTER. */
public record ClusterStatements(Services services) implements ClusterTask.Executor {
    /** Refuses a statement that has no meaning on a whole cluster, before any host gets it. */
    static void check(Statement statement) {
        Unsupported.refuseIf(Backups.runs(statement), "BACKUP or RESTORE with ON CLUSTER");
        if (statement instanceof SystemStatement.CompareReplicas) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "CHECK REPLICAS and REPAIR REPLICAS cover the whole cluster, and take no ON CLUSTER");
        }
    }

    @Override
    public void execute(ClusterTask task, QueryControl control) {
        QueryContext base = services.newContext(task.settings(), task.database())
                .withNow(task.issuedAt())
                .withControl(control);
        QueryContext context = services.processes()
                .limited(base.withZone(base.get(CoreSettings.SESSION_TIMEZONE).orElse(base.zone())));
        Inserts inserts = new Inserts(services, new InsertTally());
        Statement statement = statementOf(task);
        if (statement instanceof DefinitionStatement.CreateTable
                || statement instanceof DefinitionStatement.CreateMaterializedView) {
            new Definitions(services, services.macros().withUuid(task.uuid()), inserts)
                    .run((DefinitionStatement) statement, context);
        } else {
            new LocalStatements(services).run(statement, context, inserts).ifPresent(BlockStream::close);
        }
    }

    @Override
    public Optional<ReplicatedTable> replicatedTableOf(ClusterTask task) {
        Statement statement = statementOf(task);
        List<AlterCommand> commands =
                statement instanceof DefinitionStatement.AlterTable alter ? alter.commands() : List.of();
        if (!commands.isEmpty() && commands.stream().allMatch(AlterCommand.DropDetachedPartition.class::isInstance)) {
            // Each replica has detached parts of its own.
            return Optional.empty();
        }
        // A view's definition is each host's own, but its rows are its target's.
        boolean isAboutRows = commands.stream().allMatch(ClusterStatements::changesRows);
        return TableChanges.tableOf(statement)
                .map(name -> new TableName(name.databaseOr(task.database()), name.name()))
                .filter(services.catalog()::exists)
                .map(services.catalog()::table)
                .map(table -> isAboutRows ? ForwardingView.resolve(table, services.catalog()::table) : table)
                .filter(ReplicatedTable.class::isInstance)
                .map(ReplicatedTable.class::cast);
    }

    @Override
    public boolean isRepeatable(ClusterTask task) {
        Statement statement = statementOf(task);
        if (statement instanceof DefinitionStatement.AlterTable alter) {
            return alter.commands().stream()
                    .noneMatch(command ->
                            changesRows(command) || (alter.commands().size() > 1 && TableChanges.takesName(command)));
        }
        if (statement instanceof DefinitionStatement.CreateTable create) {
            return create.mode() == CreateMode.CREATE || create.mode() == CreateMode.IF_NOT_EXISTS;
        }
        if (statement instanceof DefinitionStatement.CreateMaterializedView create) {
            return create.mode() == CreateMode.CREATE || create.mode() == CreateMode.IF_NOT_EXISTS;
        }
        // TRUNCATE and DELETE would take the rows that have come since.
        return !(statement instanceof DefinitionStatement.RenameTables
                || statement instanceof DefinitionStatement.ExchangeTables
                || statement instanceof DefinitionStatement.TruncateTable
                || statement instanceof Statement.Delete);
    }

    private static boolean changesRows(AlterCommand command) {
        return RowChanges.isMutation(command) || command instanceof AlterCommand.PartitionCommand;
    }

    private static Statement statementOf(ClusterTask task) {
        // The printed statement may be somewhat longer than the one that the user wrote.
        return SqlParser.DEFAULT
                .withMaxBytes(Integer.MAX_VALUE / 2)
                .statement(task.sql())
                .statement();
    }
}
