package dev.pando.internal.statement;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.execution.CoreSettings;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.failure.Unsupported;
import dev.pando.core.internal.text.Quoting;
import dev.pando.internal.rowless.MemoryTable;
import dev.pando.query.internal.syntax.AlterCommand;
import dev.pando.query.internal.syntax.Assignment;
import dev.pando.query.internal.syntax.SqlPrinter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** UPDATE and DELETE on a Memory table, which run at once, as a query that gives the new rows. */
record MemoryChanges(Services services, MemoryTable table, QueryContext context) {
    void run(List<AlterCommand> commands) {
        table.replaceRows(() -> {
            String rows = "SELECT " + columns(column -> Quoting.backquoted(column.name())) + " FROM "
                    + table.name().toSql();
            for (AlterCommand command : commands) {
                rows = after(command, rows);
            }
            return services.select(rows, context.withSettings(context.settings().with(CoreSettings.MAX_THREADS, "1")));
        });
    }

    private String after(AlterCommand command, String rows) {
        if (command instanceof AlterCommand.DeleteRows delete && delete.partition() == null) {
            return "SELECT * FROM (%s) WHERE NOT ifNull(%s, 0)".formatted(rows, SqlPrinter.print(delete.where()));
        }
        if (!(command instanceof AlterCommand.UpdateRows update) || update.partition() != null) {
            throw Unsupported.feature(SqlPrinter.print(command) + " on a Memory table");
        }
        Map<String, String> values = new HashMap<>();
        for (Assignment assignment : update.assignments()) {
            if (table.definition()
                    .column(assignment.column())
                    .filter(ColumnDefinition::isOrdinary)
                    .isEmpty()) {
                throw new PandoException(
                        ErrorCode.NO_SUCH_COLUMN_IN_TABLE,
                        "Table %s has no column %s to update"
                                .formatted(table.name(), Quoting.identifier(assignment.column())));
            }
            values.put(assignment.column(), SqlPrinter.print(assignment.value()));
        }
        // The new values get their names in an outer query, so that every expression sees the old ones.
        String updated = columns(column -> (values.containsKey(column.name())
                        ? "CAST(if(%s, CAST(%s, %s), %s), %3$s)"
                                .formatted(
                                        SqlPrinter.print(update.where()),
                                        values.get(column.name()),
                                        Quoting.string(column.type().toString()),
                                        Quoting.backquoted(column.name()))
                        : Quoting.backquoted(column.name()))
                + " AS _updated_" + column.id());
        return "SELECT %s FROM (SELECT %s FROM (%s))"
                .formatted(
                        columns(column -> "_updated_" + column.id() + " AS " + Quoting.backquoted(column.name())),
                        updated,
                        rows);
    }

    private String columns(Function<ColumnDefinition, String> text) {
        return table.definition().storedColumns().stream().map(text).collect(Collectors.joining(", "));
    }
}
