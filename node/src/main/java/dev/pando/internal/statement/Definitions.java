package dev.pando.internal.statement;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.failure.Unsupported;
import dev.pando.core.internal.storage.Storage;
import dev.pando.core.table.TableName;
import dev.pando.core.type.Field;
import dev.pando.internal.catalog.NodeCatalog;
import dev.pando.internal.definition.Macros;
import dev.pando.internal.definition.NewTable;
import dev.pando.internal.definition.NewView;
import dev.pando.query.internal.syntax.DefinitionStatement;
import dev.pando.query.internal.syntax.DefinitionStatement.CreateMode;
import dev.pando.query.internal.syntax.QualifiedName;
import dev.pando.query.internal.syntax.QueryNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs the statements that create, drop, rename, detach and attach databases and tables. */
record Definitions(Services services, Macros macros, Inserts inserts) {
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
            QueryNode query = create.empty() ? null : create.asSelect();
            create(
                    create.name(),
                    create.mode(),
                    name -> NewTable.of(create, name, catalog, macros, services.constants(context)),
                    table -> Optional.ofNullable(query)
                            .ifPresent(rows -> inserts.insertSelect(table, List.of(), rows, context)),
                    context);
        } else if (statement instanceof DefinitionStatement.CreateView create) {
            create(
                    create.name(),
                    create.mode(),
                    name -> services.newView(context).of(create),
                    view -> {},
                    context);
        } else if (statement instanceof DefinitionStatement.CreateMaterializedView create) {
            create(
                    create.name(),
                    create.mode(),
                    name -> new NewView(catalog, macros, services.constants(context)).of(create, name),
                    view -> populate(view, create, context),
                    context);
        } else if (statement instanceof DefinitionStatement.DropTables drop) {
            catalog.atomically(() -> dropTables(drop, context));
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
            throw new IllegalArgumentException("Not a change of the catalog: " + statement);
        }
    }

    private void create(
            QualifiedName written,
            CreateMode mode,
            Function<TableName, NewTable> define,
            Consumer<Storage> fill,
            QueryContext context) {
        TableName name = Services.resolve(written, context);
        unless(() -> mode == CreateMode.IF_NOT_EXISTS && services.catalog().exists(name), () -> {
            if (mode == CreateMode.REPLACE) {
                services.catalog().table(name);
            }
            NewTable table = define.apply(name);
            boolean replaces = mode == CreateMode.OR_REPLACE || mode == CreateMode.REPLACE;
            services.catalog().createTable(name, table.definition(), table.placement(), replaces, fill, context);
        });
    }

    private void populate(Storage view, DefinitionStatement.CreateMaterializedView create, QueryContext context) {
        if (create.populate()) {
            List<String> columns = services.queries().describe(create.query(), context).stream()
                    .map(Field::name)
                    .toList();
            inserts.insertSelect(view, columns, create.query(), context);
        }
    }

    private void dropTables(DefinitionStatement.DropTables drop, QueryContext context) {
        List<TableName> names = drop.tables().stream()
                .map(table -> Services.resolve(table, context))
                .filter(name -> !drop.ifExists() || services.catalog().exists(name))
                .distinct()
                .toList();
        for (TableName name : names) {
            if (drop.view()
                    && services.catalog().table(name).definition().view().isEmpty()) {
                throw new PandoException(ErrorCode.INCORRECT_QUERY, "%s is no view".formatted(name));
            }
        }
        services.catalog().dropTables(names, context);
    }

    private void unless(BooleanSupplier isNeedless, Runnable change) {
        services.catalog().atomically(() -> {
            if (!isNeedless.getAsBoolean()) {
                change.run();
            }
        });
    }
}
