package dev.pando.internal.statement;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.text.Quoting;
import dev.pando.mergetree.internal.state.MergeOptions;
import dev.pando.mergetree.internal.table.MergeTreeTable;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.MaintenanceStatement;
import dev.pando.query.internal.syntax.SqlPrinter;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs OPTIMIZE. */
record Optimizations(Services services) {
    void run(MaintenanceStatement.Optimize optimize, QueryContext context) {
        MergeTreeTable table = services.table(optimize.table(), MergeTreeTable.class, "OPTIMIZE", context);
        TableDefinition definition = table.definition();
        List<Integer> distinctBy = optimize.deduplicate()
                ? distinctColumns(optimize.deduplicateBy(), definition)
                        .map(ColumnDefinition::id)
                        .distinct()
                        .toList()
                : List.of();
        table.optimize(
                new PartitionChanges(services).partitionId(table, optimize.partition(), context),
                optimize.isFinal(),
                new MergeOptions(Optional.empty(), optimize.cleanup(), distinctBy),
                context);
    }

    private static Stream<ColumnDefinition> distinctColumns(List<ExpressionNode> named, TableDefinition definition) {
        if (named.isEmpty()) {
            return definition.storedColumns().stream();
        }
        return named.stream().flatMap(node -> {
            if (node instanceof ExpressionNode.Asterisk all) {
                return definition.columns().stream()
                        .filter(column -> column.isOrdinary() && !all.except().contains(column.name()));
            }
            String name =
                    node instanceof ExpressionNode.Identifier identifier ? identifier.name() : SqlPrinter.print(node);
            return Stream.of(definition
                    .column(name)
                    .filter(ColumnDefinition::isStored)
                    .orElseThrow(() -> new PandoException(
                            ErrorCode.NO_SUCH_COLUMN_IN_TABLE,
                            "DEDUPLICATE BY takes stored columns, unlike " + Quoting.identifier(name))));
        });
    }
}
