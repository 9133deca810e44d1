package dev.pando.internal.statement;

import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.column.Column;
import dev.pando.core.internal.definition.Algorithm;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.table.TableName;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Field;
import dev.pando.core.type.Types;
import dev.pando.internal.definition.NewView;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.InspectionStatement;
import dev.pando.query.internal.syntax.SelectNode;
import dev.pando.query.internal.syntax.SqlPrinter;
import dev.pando.query.internal.syntax.TableReference;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs SHOW, DESCRIBE and EXISTS. */
record Inspections(Services services) {
    BlockStream run(InspectionStatement statement, QueryContext context) {
        if (statement instanceof InspectionStatement.Show show) {
            return show(show, context);
        }
        if (statement instanceof InspectionStatement.ShowCreateTable show) {
            return oneValue(
                    "statement",
                    Types.STRING,
                    SqlPrinter.printMultiline(NewView.statementFor(services.table(show.table(), context))));
        }
        if (statement instanceof InspectionStatement.ExistsTable exists) {
            TableName name = Services.resolve(exists.table(), context);
            return oneValue(
                    "result",
                    Types.UINT8,
                    exists.view()
                            ? services.catalog().exists(name)
                                    && services.catalog()
                                            .table(name)
                                            .definition()
                                            .view()
                                            .isPresent()
                            : services.catalog().exists(name)
                                    || services.systemTables().exists(name));
        }
        if (statement instanceof InspectionStatement.ExistsDatabase exists) {
            return oneValue(
                    "result", Types.UINT8, services.catalog().databases().contains(exists.database()));
        }
        if (statement instanceof InspectionStatement.Describe describe) {
            return describe(describe.source(), context);
        }
        if (statement instanceof InspectionStatement.Explain explain) {
            return services.queries().explain(explain, context);
        }
        if (statement instanceof InspectionStatement.ShowCreateDatabase show) {
            services.catalog().requireDatabase(show.database());
            return oneValue(
                    "statement",
                    Types.STRING,
                    "CREATE DATABASE " + Quoting.identifier(show.database()) + "\nENGINE = Atomic");
        }
        return showColumns((InspectionStatement.ShowColumns) statement, context);
    }

    private BlockStream show(InspectionStatement.Show show, QueryContext context) {
        String database = Objects.requireNonNullElse(show.database(), context.database());
        services.catalog().requireDatabase(database);
        String query = switch (show.listing()) {
            case DATABASES -> "SELECT name FROM system.databases WHERE 1";
            case TABLES -> "SELECT name FROM system.tables WHERE database = " + Quoting.string(database);
            case FULL_TABLES -> "SELECT name, engine FROM system.tables WHERE database = " + Quoting.string(database);
            case FULL_TEMPORARY_TABLES -> "SELECT name, engine FROM system.tables WHERE is_temporary";
            case CLUSTERS -> "SELECT DISTINCT cluster FROM system.clusters WHERE 1";
            case SETTINGS -> "SELECT name, value FROM system.settings WHERE 1";
            case CHANGED_SETTINGS -> "SELECT name, value FROM system.settings WHERE changed";
            case PROCESSLIST -> "SELECT * FROM system.processes WHERE 1";
        };
        return list(query, show.filter(), show.limit(), context);
    }

    private BlockStream showColumns(InspectionStatement.ShowColumns show, QueryContext context) {
        TableName table = services.table(show.table(), context).name();
        return list(
                "SELECT name AS field, type, if(type LIKE '%Nullable(%', 'YES', 'NO') AS `null`, trim(concat(if(is_in_primary_key, 'PRI', ''), if(is_in_sorting_key, ' SOR', ''))) AS key,"
                        + " nullIf(default_expression, '') AS `default`, '' AS extra FROM system.columns WHERE database = "
                        + Quoting.string(table.database()) + " AND table = " + Quoting.string(table.table()),
                show.filter(),
                show.limit(),
                context);
    }

    private BlockStream list(
            String query, @Nullable ExpressionNode filter, @Nullable ExpressionNode limit, QueryContext context) {
        return services.select(
                query + (filter == null ? "" : " AND (" + SqlPrinter.print(filter) + ")") + " ORDER BY 1"
                        + (limit == null ? "" : " LIMIT " + SqlPrinter.print(limit)),
                context);
    }

    private BlockStream describe(TableReference.Source source, QueryContext context) {
        List<Field> header = Stream.of(
                        "name",
                        "type",
                        "default_type",
                        "default_expression",
                        "comment",
                        "codec_expression",
                        "ttl_expression")
                .map(name -> new Field(name, Types.STRING))
                .toList();
        Block.Builder rows = Block.builder(header);
        for (ColumnDefinition column : columnsOf(source, context)) {
            rows.addRow(
                    column.name(),
                    column.type().toString(),
                    column.expression().isEmpty() ? "" : column.kind().name(),
                    column.expression().orElse(""),
                    column.comment(),
                    column.codecs().stream().map(Algorithm::toString).collect(Collectors.joining(", ")),
                    column.ttl().orElse(""));
        }
        return BlockStream.of(header, List.of(rows.build()));
    }

    private List<ColumnDefinition> columnsOf(TableReference.Source source, QueryContext context) {
        if (source instanceof TableReference.NamedTable table) {
            return services.queries()
                    .definitionOf(Services.resolve(table.name(), context), context)
                    .columns();
        }
        return ColumnDefinition.plain(services.queries()
                .describe(
                        SelectNode.of(
                                List.of(ExpressionNode.Asterisk.ALL), TableReference.SingleTable.of(source), null),
                        context));
    }

    private static BlockStream oneValue(String name, DataType type, Object value) {
        return BlockStream.of(List.of(new Field(name, type)), List.of(Block.of(Column.of(type, value))));
    }
}
