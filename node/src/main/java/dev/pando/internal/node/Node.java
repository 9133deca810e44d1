package dev.pando.internal.node;

import dev.pando.core.internal.execution.CoreSettings;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.internal.setting.SettingCatalog;
import dev.pando.distributed.internal.read.ReadSettings;
import dev.pando.distributed.internal.table.DistributedSettings;
import dev.pando.distributed.internal.table.InsertSettings;
import dev.pando.internal.catalog.Engines;
import dev.pando.internal.catalog.NodeCatalog;
import dev.pando.internal.cluster.OnCluster;
import dev.pando.internal.configuration.LiveConfiguration;
import dev.pando.internal.configuration.NodeSettings;
import dev.pando.internal.definition.SettingClauses;
import dev.pando.internal.insert.InsertPipeline;
import dev.pando.internal.process.Processes;
import dev.pando.internal.server.HttpSettings;
import dev.pando.internal.statement.ClusterStatements;
import dev.pando.internal.statement.Parameters;
import dev.pando.internal.statement.PartitionChanges;
import dev.pando.internal.statement.QueryCatalog;
import dev.pando.internal.statement.ReadOnly;
import dev.pando.internal.statement.Services;
import dev.pando.internal.statement.StatementRunner;
import dev.pando.internal.system.SystemTables;
import dev.pando.mergetree.internal.combine.CombineSettings;
import dev.pando.mergetree.internal.data.DataSettings;
import dev.pando.mergetree.internal.lifecycle.LifecycleSettings;
import dev.pando.mergetree.internal.table.WriteSettings;
import dev.pando.query.internal.QueryEngine;
import dev.pando.query.internal.analyzer.QuerySettings;
import dev.pando.query.internal.analyzer.SqlExpressionCompiler;
import dev.pando.query.internal.format.FormatSettings;
import dev.pando.query.internal.format.Formats;
import dev.pando.query.internal.operator.SpillSettings;
import dev.pando.replicated.internal.replica.ReplicaSettings;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** One node, on whatever seams it is given. Any thread may use it. */
public final class Node implements AutoCloseable {
    private final Resources resources = new Resources();
    private final Services services;
    private final OnCluster onCluster;
    private final StatementRunner runner;

    /** Opens the tables of a data directory that the caller has locked. */
    public Node(NodeSettings configuration, Seams seams) {
        this(new LiveConfiguration(configuration, Optional.empty()), seams);
    }

    Node(LiveConfiguration live, Seams seams) {
        NodeSettings configuration = live.current();
        SettingCatalog settings = new SettingCatalog(
                List.of(
                        CoreSettings.ALL,
                        QuerySettings.ALL,
                        FormatSettings.ALL,
                        InsertPipeline.SETTINGS,
                        DataSettings.ALL,
                        ReplicaSettings.ALL,
                        CombineSettings.ALL,
                        WriteSettings.ALL,
                        LifecycleSettings.ALL,
                        ReadSettings.ALL,
                        DistributedSettings.ALL,
                        InsertSettings.OF_QUERY,
                        SpillSettings.ALL,
                        List.of(Parameters.MAX_QUERY_SIZE, ReadOnly.SETTING),
                        HttpSettings.ALL,
                        OnCluster.SETTINGS),
                SettingClauses::foreignToQueries,
                true);
        Processes processes = new Processes(
                seams,
                configuration.dataDirectory().toAbsolutePath(),
                configuration.allowance().memoryBytes());
        NodeCatalog catalog =
                new NodeCatalog(seams, configuration.dataDirectory().toAbsolutePath());
        SystemTables systemTables = new SystemTables(
                catalog,
                live,
                this::onCluster,
                settings,
                processes,
                seams.transport().localAddress(),
                seams.keeper());
        services = new Services(
                seams,
                live,
                catalog,
                systemTables,
                settings,
                new QueryEngine(new QueryCatalog(this::services), settings),
                new Formats(),
                processes);
        try {
            ExpressionCompiler compiler =
                    new SqlExpressionCompiler(configuration.timeZone(), Instant.EPOCH, seams.scheduler());
            Engines engines = resources.add(new Engines(
                    seams,
                    compiler,
                    services::cluster,
                    new LocalTables(services),
                    new DeliveryReceiver(services),
                    new ComparedTables(services)));
            resources.add(catalog).openTables(engines);
            new PartitionChanges(services).recoverTransfers();
            onCluster = resources.add(new OnCluster(
                    seams,
                    configuration.distributedDdlPath(),
                    configuration.dataDirectory().toAbsolutePath(),
                    new ClusterStatements(services)));
            onCluster.start();
            runner = new StatementRunner(services, onCluster);
        } catch (RuntimeException | Error e) {
            resources.close();
            throw e;
        }
    }

    public Services services() {
        return services;
    }

    public StatementRunner runner() {
        return runner;
    }

    @Override
    public void close() {
        services.processes().cancelAll();
        resources.close();
    }

    private OnCluster onCluster() {
        return onCluster;
    }
}
