package dev.pando.internal.statement;

import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.execution.QueryControl;
import dev.pando.core.table.TableName;
import dev.pando.internal.cluster.ClusterTask;
import dev.pando.internal.definition.Unsupported;
import dev.pando.internal.insert.InsertTally;
import dev.pando.query.internal.parser.SqlParser;
import dev.pando.query.internal.syntax.DefinitionStatement;
import dev.pando.query.internal.syntax.InspectionStatement;
import dev.pando.query.internal.syntax.MaintenanceStatement;
import dev.pando.query.internal.syntax.SqlPrinter;
import dev.pando.query.internal.syntax.Statement;
import dev.pando.query.internal.syntax.SystemStatement;
import dev.pando.replicated.internal.table.ReplicatedTable;
import java.util.Optional;

/** Runs a statement on this node alone: one that a client gave without ON CLUSTER, or this node's share of one with it. */
public record LocalStatements(Services services) implements ClusterTask.Executor {
    @Override
    public void execute(ClusterTask task, QueryControl control) {
        QueryContext context = services.newContext(task.settings(), task.database());
        run(
                        statementOf(task),
                        services.processes().limited(context.withControl(control)),
                        new Inserts(services, new InsertTally()))
                .ifPresent(BlockStream::close);
    }

    @Override
    public Optional<ReplicatedTable> replicatedTableOf(ClusterTask task) {
        return TableChanges.tableOf(statementOf(task))
                .map(name -> new TableName(name.databaseOr(task.database()), name.name()))
                .filter(services.catalog()::exists)
                .map(services.catalog()::table)
                .filter(ReplicatedTable.class::isInstance)
                .map(ReplicatedTable.class::cast);
    }

    private static Statement statementOf(ClusterTask task) {
        // The printed statement may be somewhat longer than the one that the user wrote.
        return SqlParser.DEFAULT
                .withMaxBytes(Integer.MAX_VALUE / 2)
                .statement(task.sql())
                .statement();
    }

    Optional<BlockStream> run(Statement statement, QueryContext context, Inserts inserts) {
        if (statement instanceof Statement.Select select) {
            return Optional.of(services.queries().answer(select.query(), context));
        }
        if (statement instanceof InspectionStatement inspection) {
            return Optional.of(new Inspections(services).run(inspection, context));
        }
        if (statement instanceof MaintenanceStatement.KillMutation kill) {
            return Optional.of(new TableChanges(services).killMutations(kill, context));
        }
        if (statement instanceof MaintenanceStatement.KillQuery kill) {
            return Optional.of(new QueryKills(services).run(kill, context));
        }
        if (statement instanceof MaintenanceStatement.CheckTable check) {
            return Optional.of(new PartitionChanges(services).check(check, context));
        }
        if (statement instanceof SystemStatement.CompareReplicas compare) {
            return Optional.of(new SystemCommands(services).compareReplicas(compare, context));
        }
        if (statement instanceof Statement.InsertSelect insert) {
            inserts.insertSelect(services.table(insert.table(), context), insert.columns(), insert.query(), context);
        } else if (TableChanges.tableOf(statement).isPresent()) {
            new TableChanges(services).run(statement, context);
        } else if (statement instanceof DefinitionStatement definition) {
            new Definitions(services, inserts).run(definition, context);
            if (definition instanceof DefinitionStatement.AttachTable) {
                new PartitionChanges(services).recoverTransfers();
            }
        } else if (statement instanceof SystemStatement system) {
            new SystemCommands(services).run(system, context);
        } else {
            throw Unsupported.feature(SqlPrinter.print(statement));
        }
        return Optional.empty();
    }
}
