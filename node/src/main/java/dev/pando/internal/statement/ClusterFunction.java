package dev.pando.internal.statement;

import dev.pando.core.Cluster;
import dev.pando.core.Shard;
import dev.pando.core.internal.failure.Unsupported;
import dev.pando.core.internal.storage.Relation;
import dev.pando.core.table.TableName;
import dev.pando.query.internal.analyzer.TableCall;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.SqlPrinter;
import java.util.List;
import java.util.Optional;

/** The table functions {@code cluster} and {@code clusterAllReplicas}. */
record ClusterFunction(Services services) {
    Relation call(TableCall call, boolean readsAllReplicas) {
        call.requireArguments(1, 4, "cluster[, database.table | database, table][, sharding key]");
        Cluster named = services.cluster(services.macros().expand(call.text(0)));
        Cluster cluster = readsAllReplicas
                ? new Cluster(
                        named.name(), named.nodes().stream().map(Shard::logical).toList())
                : named;
        int count = call.arguments().size();
        String first = count == 1 ? "system.one" : tableArgument(call);
        int dot = first.indexOf('.');
        boolean isWhole = dot >= 0 || count == 2;
        TableName table = isWhole
                ? new TableName(dot < 0 ? call.context().database() : first.substring(0, dot), first.substring(dot + 1))
                : new TableName(first, call.text(2));
        Optional<String> key = call.arguments().stream()
                .skip(isWhole ? 2 : 3)
                .findFirst()
                .map(SqlPrinter::print)
                .filter(sql -> !readsAllReplicas);
        return services.catalog().distributedEngine().reader().relation(cluster, table, key, call.context());
    }

    private static String tableArgument(TableCall call) {
        if (call.arguments().get(1) instanceof ExpressionNode.FunctionCall inner
                && !inner.arguments().isEmpty()
                && List.of("numbers", "view", "file", "values").contains(inner.name())) {
            throw Unsupported.feature("A table function inside " + call.name());
        }
        return call.text(1);
    }
}
