package dev.pando.internal.definition;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.internal.storage.Storage;
import dev.pando.core.table.TableName;
import dev.pando.internal.catalog.NodeCatalog;
import dev.pando.internal.catalog.Placement;
import dev.pando.mergetree.internal.state.MergeTreeSettings;
import dev.pando.query.internal.analyzer.SqlExpressionCompiler;
import dev.pando.query.internal.parser.SqlParser;
import dev.pando.query.internal.syntax.ColumnDeclaration;
import dev.pando.query.internal.syntax.DefinitionStatement;
import dev.pando.query.internal.syntax.DefinitionStatement.CreateTable;
import dev.pando.query.internal.syntax.NamedCall;
import dev.pando.query.internal.syntax.QualifiedName;
import dev.pando.query.internal.syntax.StorageClause;
import dev.pando.query.internal.syntax.TableElements;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a CREATE TABLE asks for. */
public record NewTable(TableDefinition definition, Placement placement) {
    /** Resolves a statement. The engine still has to check the keys. */
    public static NewTable of(
            CreateTable create, TableName name, NodeCatalog catalog, Macros macros, ConstantValues constants) {
        QueryContext context = constants.context();

        if (create.asTable() != null && !create.elements().columns().isEmpty()) {
            throw new PandoException(
                    ErrorCode.SYNTAX_ERROR, "Give either a list of columns or AS another table, not both");
        }
        Optional<Storage> model = Optional.ofNullable(create.asTable())
                .map(table -> catalog.table(new TableName(table.databaseOr(context.database()), table.name())));
        StorageClause storage = model.map(
                        table -> inherit(create.storage(), StorageClauses.of(table.definition(), placementLike(table))))
                .orElse(create.storage());
        NamedCall engine = StorageClauses.engineOf(storage);
        Settings settings = StorageClauses.withSettings(engine.name(), Settings.NONE, storage.settings());
        StorageClauses.refuseUnusedClauses(engine, create.storage(), create.elements());
        if (StorageClauses.isMergeTree(engine)) {
            // The default is written down, as in ClickHouse, so that a later default does not change this table.
            settings = settings.with(
                    MergeTreeSettings.INDEX_GRANULARITY, settings.text(MergeTreeSettings.INDEX_GRANULARITY));
        }
        SqlExpressionCompiler compiler = constants.queries().compiler(context);
        TableDefinition.Builder builder = TableDefinition.builder(engine.name(), context.zone());
        if (model.isPresent()) {
            copyElements(model.get().definition(), builder, StorageClauses.isMergeTree(engine));
        } else {
            declareElements(create.elements(), declaredColumns(create, constants, compiler), builder);
        }
        TableDefinition definition = builder.engineArguments(StorageClauses.sharedArguments(engine))
                .keys(StorageClauses.keys(storage))
                .ttl(storage.ttl().stream().map(ElementDeclarations::ttl).toList())
                .settings(settings)
                .comment(Objects.requireNonNullElse(create.comment(), ""))
                .build();
        ColumnDeclarations.check(definition, compiler);
        ElementDeclarations.check(definition, compiler);
        return new NewTable(definition, StorageClauses.placement(engine, name, macros, constants, context.database()));
    }

    /** Returns the statement that would create a table as it is now. */
    public static CreateTable statementFor(Storage table) {
        TableDefinition definition = table.definition();
        return new CreateTable(
                new QualifiedName(table.name().database(), table.name().table()),
                DefinitionStatement.CreateMode.CREATE,
                new TableElements(
                        definition.columns().stream().map(NewTable::declaration).toList(),
                        definition.indexes().stream()
                                .map(ElementDeclarations::declaration)
                                .toList(),
                        definition.constraints().stream()
                                .map(ElementDeclarations::declaration)
                                .toList()),
                StorageClauses.of(definition, Placement.of(table)),
                null,
                null,
                false,
                definition.comment().isEmpty() ? null : definition.comment());
    }

    private static ColumnDeclaration declaration(ColumnDefinition column) {
        return new ColumnDeclaration(
                column.name(),
                SqlParser.DEFAULT.type(column.type().toString()),
                column.expression()
                        .map(sql -> new ColumnDeclaration.ColumnDefault(
                                ColumnDeclaration.ColumnDefault.Kind.valueOf(
                                        column.kind().name()),
                                SqlParser.DEFAULT.expression(sql)))
                        .orElse(null),
                column.comment().isEmpty() ? null : column.comment(),
                column.codecs().stream().map(ElementDeclarations::declaration).toList(),
                column.ttl().map(SqlParser.DEFAULT::expression).orElse(null));
    }

    private static void declareElements(
            TableElements elements, List<ColumnDefinition> columns, TableDefinition.Builder table) {
        table.columns(columns)
                .indexes(IntStream.range(0, elements.indexes().size())
                        .mapToObj(position -> ElementDeclarations.index(
                                columns.size() + position, elements.indexes().get(position)))
                        .toList())
                .constraints(elements.constraints().stream()
                        .map(ElementDeclarations::constraint)
                        .toList());
    }

    /** An engine without parts has no use for indexes and TTLs. */
    private static void copyElements(TableDefinition model, TableDefinition.Builder table, boolean hasParts) {
        table.columns(model.columns().stream()
                        .map(column -> hasParts ? column : column.withTtl(Optional.empty()))
                        .toList())
                .indexes(hasParts ? model.indexes() : List.of())
                .constraints(model.constraints());
    }

    private static List<ColumnDefinition> declaredColumns(
            CreateTable create, ConstantValues constants, SqlExpressionCompiler compiler) {
        if (create.elements().columns().isEmpty() && create.asSelect() != null) {
            return ColumnDefinition.plain(constants.queries().describe(create.asSelect(), constants.context()));
        }
        return ColumnDeclarations.defineAll(
                create.elements().columns().stream()
                        .flatMap(column -> ColumnExpansion.expand(column, constants).stream())
                        .toList(),
                compiler);
    }

    /** A path that was made from {@code {uuid}} gets a new one, or the copy would be the same replica as its model. */
    private static Placement placementLike(Storage model) {
        return Placement.of(model) instanceof Placement.Replica replica
                ? new Placement.Replica(
                        replica.path().replaceAll("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}", "{uuid}"),
                        replica.name())
                : Placement.of(model);
    }

    /** {@code AS other} takes the other table's engine unless it names one, and the keys that it does not give. */
    private static StorageClause inherit(StorageClause own, StorageClause model) {
        NamedCall engine = own.engine() == null ? model.engine() : own.engine();
        if (engine == null || !StorageClauses.isMergeTree(engine)) {
            return own.engine() == null ? model : own;
        }
        boolean givesOrder = own.orderBy() != null || own.primaryKey() != null;
        return new StorageClause(
                engine,
                own.partitionBy() == null ? model.partitionBy() : own.partitionBy(),
                givesOrder ? own.primaryKey() : model.primaryKey(),
                givesOrder ? own.orderBy() : model.orderBy(),
                givesOrder || own.sampleBy() != null ? own.sampleBy() : model.sampleBy(),
                own.engine() == null && own.ttl().isEmpty() ? model.ttl() : own.ttl(),
                own.engine() == null
                        ? Stream.concat(model.settings().stream(), own.settings().stream())
                                .toList()
                        : own.settings());
    }
}
