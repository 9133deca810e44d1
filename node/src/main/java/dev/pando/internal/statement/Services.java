package dev.pando.internal.statement;

import dev.pando.core.Cluster;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.execution.CoreSettings;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.internal.setting.SettingCatalog;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.internal.storage.Storage;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.table.TableName;
import dev.pando.internal.catalog.NodeCatalog;
import dev.pando.internal.configuration.LiveConfiguration;
import dev.pando.internal.configuration.NodeSettings;
import dev.pando.internal.definition.ConstantValues;
import dev.pando.internal.definition.Macros;
import dev.pando.internal.definition.NewView;
import dev.pando.internal.file.UserFiles;
import dev.pando.internal.insert.InsertPipeline;
import dev.pando.internal.insert.MaterializedViews;
import dev.pando.internal.process.Processes;
import dev.pando.internal.rowless.ForwardingView;
import dev.pando.internal.system.SystemTables;
import dev.pando.query.internal.QueryEngine;
import dev.pando.query.internal.format.Formats;
import dev.pando.query.internal.parser.SqlParser;
import dev.pando.query.internal.syntax.QualifiedName;
import java.util.List;

/** The parts of a node that statements work with. */
public record Services(
        Seams seams,
        LiveConfiguration liveConfiguration,
        NodeCatalog catalog,
        SystemTables systemTables,
        SettingCatalog settings,
        QueryEngine queries,
        Formats formats,
        Processes processes) {
    /** Returns the configuration that is in force now. */
    public NodeSettings configuration() {
        return liveConfiguration.current();
    }

    /** Returns the context of a statement that starts now. */
    public QueryContext newContext(Settings statementSettings, String database) {
        return new QueryContext(
                statementSettings,
                database,
                statementSettings
                        .get(CoreSettings.SESSION_TIMEZONE)
                        .orElse(configuration().timeZone()),
                seams.clock().now(),
                seams.scheduler());
    }

    public Cluster cluster(String name) {
        Cluster cluster = configuration().clusters().get(name);
        if (cluster == null) {
            throw new PandoException(
                    ErrorCode.CLUSTER_DOESNT_EXIST,
                    "Cluster %s is not in this node's configuration, which has %s"
                            .formatted(
                                    Quoting.string(name),
                                    configuration().clusters().keySet()));
        }
        return cluster;
    }

    UserFiles userFiles(QueryContext context) {
        return new UserFiles(configuration(), seams.disk(), context);
    }

    Macros macros() {
        return new Macros(configuration().macros());
    }

    ConstantValues constants(QueryContext context) {
        return new ConstantValues(queries, context);
    }

    NewView newView(QueryContext context) {
        return new NewView(catalog, macros(), constants(context));
    }

    /** Starts an insert of the named columns, or of all that INSERT may give if none is named. */
    public InsertPipeline newInsert(Storage table, List<String> columns, QueryContext context) {
        return new InsertPipeline(table, columns, views(), context);
    }

    MaterializedViews views() {
        return new MaterializedViews(catalog, systemTables, settings);
    }

    static TableName resolve(QualifiedName name, QueryContext context) {
        return new TableName(name.databaseOr(context.database()), name.name());
    }

    Storage table(QualifiedName name, QueryContext context) {
        return catalog.table(resolve(name, context));
    }

    /** Returns a table that is of an engine which a statement needs, or fails with BAD_ARGUMENTS. */
    <T extends Storage> T table(QualifiedName name, Class<T> engine, String statement, QueryContext context) {
        Storage table = ForwardingView.resolve(table(name, context), catalog::table);
        if (!engine.isInstance(table)) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "%s does not apply to %s, whose engine is %s".formatted(statement, table.name(), table.engine()));
        }
        return engine.cast(table);
    }

    /** Runs a query that Pando has put together itself. */
    public BlockStream select(String sql, QueryContext context) {
        return queries.select(SqlParser.DEFAULT.query(sql), context);
    }
}
