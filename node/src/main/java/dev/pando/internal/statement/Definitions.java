package dev.pando.internal.statement;

import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.table.TableName;
import dev.pando.internal.catalog.NodeCatalog;
import dev.pando.internal.definition.NewTable;
import dev.pando.internal.definition.Unsupported;
import dev.pando.query.internal.syntax.DefinitionStatement;
import dev.pando.query.internal.syntax.DefinitionStatement.CreateMode;
import dev.pando.query.internal.syntax.QueryNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Runs the statements that create, drop, rename, detach and attach databases and tables. */
record Definitions(Services services) {
    void run(DefinitionStatement statement, QueryContext context) {
        NodeCatalog catalog = services.catalog();
        if (statement instanceof DefinitionStatement.CreateDatabase create) {
            Unsupported.refuseIf(
                    create.engine() != null && !create.engine().name().matches("Atomic|Ordinary"),
                    "A database engine other than Atomic");
            Unsupported.refuseIf(create.comment() != null, "A database's COMMENT");
            unless(
                    () -> create.ifNotExists() && catalog.databases().contains(create.name()),
                    () -> catalog.createDatabase(create.name()));
        } else if (statement instanceof DefinitionStatement.DropDatabase drop) {
            unless(
                    () -> drop.ifExists() && !catalog.databases().contains(drop.name()),
                    () -> catalog.dropDatabase(drop.name(), context));
        } else if (statement instanceof DefinitionStatement.CreateTable create) {
            TableName name = Services.resolve(create.name(), context);
            unless(
                    () -> create.mode() == CreateMode.IF_NOT_EXISTS && catalog.exists(name),
                    () -> createTable(create, name, context));
        } else if (statement instanceof DefinitionStatement.DropTables drop) {
            Unsupported.refuseIf(drop.view(), "DROP VIEW");
            catalog.atomically(() -> catalog.dropTables(
                    drop.tables().stream()
                            .map(table -> Services.resolve(table, context))
                            .filter(name -> !drop.ifExists() || catalog.exists(name))
                            .distinct()
                            .toList(),
                    context));
        } else if (statement instanceof DefinitionStatement.DetachTable detach) {
            TableName name = Services.resolve(detach.table(), context);
            unless(() -> detach.ifExists() && !catalog.exists(name), () -> catalog.detachTable(name));
        } else if (statement instanceof DefinitionStatement.AttachTable attach) {
            TableName name = Services.resolve(attach.table(), context);
            unless(() -> attach.ifNotExists() && catalog.exists(name), () -> catalog.attachTable(name));
            // A damaged table stays attached, so that it can be dropped, but its user is told.
            catalog.table(name);
        } else if (statement instanceof DefinitionStatement.RenameTables rename) {
            catalog.atomically(() -> catalog.renameTables(rename.renamings().stream()
                    .filter(renaming ->
                            !renaming.ifExists() || catalog.exists(Services.resolve(renaming.from(), context)))
                    .map(renaming -> Map.entry(
                            Services.resolve(renaming.from(), context), Services.resolve(renaming.to(), context)))
                    .toList()));
        } else if (statement instanceof DefinitionStatement.ExchangeTables exchange) {
            catalog.exchangeTables(
                    Services.resolve(exchange.first(), context), Services.resolve(exchange.second(), context));
        } else {
            throw Unsupported.feature(
                    statement instanceof DefinitionStatement.CreateView ? "CREATE VIEW" : "CREATE MATERIALIZED VIEW");
        }
    }

    private void createTable(DefinitionStatement.CreateTable create, TableName name, QueryContext context) {
        if (create.mode() == CreateMode.REPLACE) {
            services.catalog().table(name);
        }
        NewTable table = NewTable.of(create, name, services.catalog(), services.macros(), services.constants(context));
        QueryNode query = create.empty() ? null : create.asSelect();
        services.catalog()
                .createTable(
                        name,
                        table.definition(),
                        table.placement(),
                        create.mode() == CreateMode.OR_REPLACE || create.mode() == CreateMode.REPLACE,
                        created -> Optional.ofNullable(query)
                                .ifPresent(
                                        rows -> new Inserts(services).insertSelect(created, List.of(), rows, context)),
                        context);
    }

    private void unless(BooleanSupplier isNeedless, Runnable change) {
        services.catalog().atomically(() -> {
            if (!isNeedless.getAsBoolean()) {
                change.run();
            }
        });
    }
}
