package dev.pando.internal.system;

import dev.pando.core.Address;
import dev.pando.core.Cluster;
import dev.pando.core.ErrorCode;
import dev.pando.core.Metric;
import dev.pando.core.PandoException;
import dev.pando.core.Shard;
import dev.pando.core.internal.seam.Keeper;
import dev.pando.core.internal.setting.SettingCatalog;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.internal.storage.Relation;
import dev.pando.core.internal.storage.Storage;
import dev.pando.core.table.TableName;
import dev.pando.core.type.Types;
import dev.pando.distributed.internal.read.ReplicaOrder;
import dev.pando.internal.catalog.NodeCatalog;
import dev.pando.internal.cluster.OnCluster;
import dev.pando.internal.configuration.LiveConfiguration;
import dev.pando.internal.configuration.NodeSettings;
import dev.pando.internal.definition.SettingClauses;
import dev.pando.internal.process.Processes;
import dev.pando.internal.rowless.ForwardingView;
import dev.pando.query.internal.analyzer.Catalog;
import dev.pando.query.internal.function.FunctionCatalog;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What queries can name: the system tables, and behind them the catalog's own. */
public final class SystemTables implements Catalog {
    private final NodeCatalog catalog;
    private final List<Metric> metrics;
    private final Map<String, Supplier<Relation>> tables = new TreeMap<>();

    public SystemTables(
            NodeCatalog catalog,
            LiveConfiguration live,
            Supplier<OnCluster> onCluster,
            SettingCatalog settings,
            Processes processes,
            Optional<Address> localAddress,
            Optional<Keeper> keeper) {
        this.catalog = catalog;
        NodeSettings configuration = live.current();
        CatalogTables definitions = new CatalogTables(catalog, this::listed);
        TableRows rows = new TableRows(catalog);
        PartTables parts = new PartTables(rows, configuration.timeZone());
        ActivityTables activity = new ActivityTables(rows, configuration.timeZone());
        ClusterTables cluster = new ClusterTables(rows);
        tables.put(
                "functions",
                () -> new SystemTable<>(request -> FunctionCatalog.entries().stream())
                        .text("name", FunctionCatalog.Entry::name)
                        .column("is_aggregate", Types.UINT8, FunctionCatalog.Entry::isAggregate)
                        .column("case_insensitive", Types.UINT8, FunctionCatalog.Entry::isCaseInsensitive)
                        .text("alias_to", FunctionCatalog.Entry::aliasOf)
                        .text("categories", FunctionCatalog.Entry::family)
                        .text("description", entry -> "")
                        .text("origin", entry -> "System"));
        tables.put("data_type_families", TypeTables::families);
        tables.put("databases", definitions::databases);
        tables.put("tables", definitions::tables);
        tables.put("columns", definitions::columns);
        tables.put("data_skipping_indices", () -> SkipIndexTable.of(catalog));
        tables.put("parts", parts::parts);
        tables.put("parts_columns", parts::partColumns);
        tables.put("detached_parts", parts::detachedParts);
        tables.put("merges", activity::merges);
        tables.put("part_log", activity::partLog);
        tables.put("mutations", activity::mutations);
        ReplicaTables replicas = new ReplicaTables(rows);
        tables.put("replicas", replicas::replicas);
        tables.put("replication_queue", replicas::replicationQueue);
        tables.put("replication_log", replicas::replicationLog);
        keeper.ifPresent(configured -> tables.put("zookeeper", () -> ZooKeeperTable.of(configured)));
        tables.put("distribution_queue", cluster::distributionQueue);
        tables.put("distributed_ddl_queue", () -> TaskTable.of(onCluster.get()));
        tables.put(
                "warnings",
                () -> cluster.warnings(Stream.concat(live.warnings().stream(), onCluster.get().warnings().stream())
                        .toList()));
        tables.put(
                "clusters",
                () -> clusters(
                        live.current(),
                        localAddress,
                        catalog.distributedEngine().reader().order()));
        tables.put(
                "macros",
                () -> new SystemTable<>(request -> live.current().macros().entrySet().stream())
                        .text("macro", Map.Entry::getKey)
                        .text("substitution", Map.Entry::getValue));
        tables.put(
                "settings",
                () -> SettingTables.of(settings, request -> request.context().settings()));
        tables.put(
                "merge_tree_settings", () -> SettingTables.of(SettingClauses.ofMergeTree(), request -> Settings.NONE));
        ProcessTables statements = new ProcessTables(processes, configuration.timeZone());
        tables.put("processes", statements::running);
        tables.put("query_log", statements::queryLog);
        Metrics figures = new Metrics(catalog, processes);
        metrics = figures.all();
        tables.put("metrics", () -> figures.table(false));
        tables.put("events", () -> figures.table(true));
    }

    public List<Metric> metrics() {
        return metrics;
    }

    public boolean exists(TableName name) {
        return name.database().equals(NodeCatalog.SYSTEM_DATABASE) && tables.containsKey(name.table());
    }

    @Override
    public Relation relation(TableName name) {
        if (!name.database().equals(NodeCatalog.SYSTEM_DATABASE)) {
            Storage stored = catalog.table(name);
            return stored instanceof ForwardingView view
                    ? view.over(ForwardingView.resolve(view, catalog::table))
                    : stored;
        }
        Supplier<Relation> table = tables.get(name.table());
        if (table == null) {
            throw new PandoException(
                    ErrorCode.UNKNOWN_TABLE,
                    "Table %s does not exist. The system database has %s".formatted(name, tables.keySet()));
        }
        return table.get();
    }

    private Stream<ListedTable> listed() {
        return tables.entrySet().stream()
                .map(table -> new ListedTable(
                        new TableName(NodeCatalog.SYSTEM_DATABASE, table.getKey()),
                        table.getValue().get().definition(),
                        Optional.empty()));
    }

    private static Relation clusters(NodeSettings configuration, Optional<Address> localAddress, ReplicaOrder order) {
        record Row(Cluster cluster, int shardIndex, int replicaIndex) {
            Shard shard() {
                return cluster.shards().get(shardIndex);
            }

            Address address() {
                return shard().replicas().get(replicaIndex);
            }
        }
        return new SystemTable<>(request -> configuration.clusters().values().stream()
                        .flatMap(cluster -> IntStream.range(0, cluster.shards().size())
                                .boxed()
                                .flatMap(shard -> IntStream.range(
                                                0,
                                                cluster.shards()
                                                        .get(shard)
                                                        .replicas()
                                                        .size())
                                        .mapToObj(replica -> new Row(cluster, shard, replica)))))
                .text("cluster", row -> row.cluster().name())
                .column("shard_num", Types.UINT32, row -> row.shardIndex() + 1)
                .column("shard_weight", Types.UINT32, row -> row.shard().weight())
                .column("internal_replication", Types.UINT8, row -> row.shard().internalReplication())
                .column("replica_num", Types.UINT32, row -> row.replicaIndex() + 1)
                .text("host_name", row -> row.address().host())
                .text("host_address", row -> row.address().host())
                .column("port", Types.UINT16, row -> row.address().port())
                .column("errors_count", Types.UINT32, row -> order.errorCount(row.address()))
                .column(
                        "is_local",
                        Types.UINT8,
                        row -> localAddress.filter(row.address()::isSameAs).isPresent());
    }
}
