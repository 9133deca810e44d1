package dev.pando.internal.statement;

import dev.pando.core.Address;
import dev.pando.core.internal.storage.Relation;
import dev.pando.core.table.TableName;
import dev.pando.query.internal.analyzer.Catalog;
import dev.pando.query.internal.analyzer.TableCall;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** What queries can name on a node: its tables, and the table functions that need the node. */
public final class QueryCatalog implements Catalog {
    private final Supplier<Services> services;

    /** Takes the services that this will be a part of. */
    public QueryCatalog(Supplier<Services> services) {
        this.services = services;
    }

    @Override
    public Relation relation(TableName name) {
        return services.get().systemTables().relation(name);
    }

    @Override
    public Optional<Relation> function(TableCall call) {
        return Optional.ofNullable(
                switch (call.name()) {
                    case "file" -> new FileFunctions(services.get()).file(call);
                    case "format" -> new FileFunctions(services.get()).format(call);
                    case "cluster" -> new ClusterFunction(services.get()).call(call, false);
                    case "clusterAllReplicas" -> new ClusterFunction(services.get()).call(call, true);
                    default -> null;
                });
    }

    @Override
    public Optional<String> nodeFact(String function, List<String> arguments) {
        return switch (function) {
            case "hostName" ->
                Optional.of(services.get()
                        .seams()
                        .transport()
                        .localAddress()
                        .map(Address::host)
                        .orElse("localhost"));
            case "getMacro" -> Optional.of(services.get().macros().expand("{" + arguments.get(0) + "}"));
            default -> Optional.empty();
        };
    }
}
