package dev.pando.internal.statement;

import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.failure.Unsupported;
import dev.pando.query.internal.syntax.DefinitionStatement;
import dev.pando.query.internal.syntax.InspectionStatement;
import dev.pando.query.internal.syntax.MaintenanceStatement;
import dev.pando.query.internal.syntax.SqlPrinter;
import dev.pando.query.internal.syntax.Statement;
import dev.pando.query.internal.syntax.SystemStatement;
import java.util.Optional;

/** Runs a statement on this node alone: one that a client gave without ON CLUSTER, or this node's share of one with it. */
record LocalStatements(Services services) {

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
            new Definitions(services, services.macros(), inserts).run(definition, context);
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
