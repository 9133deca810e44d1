package dev.pando.internal.definition;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.definition.ViewDefinition;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.failure.Unsupported;
import dev.pando.core.internal.storage.Storage;
import dev.pando.core.table.TableName;
import dev.pando.core.type.Field;
import dev.pando.internal.catalog.NodeCatalog;
import dev.pando.internal.catalog.Placement;
import dev.pando.internal.rowless.View;
import dev.pando.query.internal.analyzer.SqlExpressionCompiler;
import dev.pando.query.internal.syntax.DefinitionStatement;
import dev.pando.query.internal.syntax.QualifiedName;
import dev.pando.query.internal.syntax.QueryNode;
import dev.pando.query.internal.syntax.SelectNode;
import dev.pando.query.internal.syntax.SqlPrinter;
import dev.pando.query.internal.syntax.StorageClause;
import dev.pando.query.internal.syntax.TableReference;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Resolves the statements that define views, and writes them again. */
public record NewView(NodeCatalog catalog, Macros macros, ConstantValues constants) {
    private static final String VIEW = "View";
    private static final String MATERIALIZED = "MaterializedView";

    /** Returns the engine that a table shows. A materialized view that stores its own rows has another underneath. */
    public static String engineOf(TableDefinition table) {
        return table.view().flatMap(ViewDefinition::source).isPresent() ? MATERIALIZED : table.engine();
    }

    public NewTable of(DefinitionStatement.CreateView create) {
        List<Field> results = describe(create.query());
        if (!create.columns().isEmpty()) {
            SqlExpressionCompiler compiler = constants.queries().compiler(constants.context());
            List<Field> declared = ColumnDeclarations.defineAll(create.columns(), compiler).stream()
                    .map(ColumnDefinition::field)
                    .toList();
            Unsupported.refuseIf(
                    !declared.equals(results),
                    "A view whose declared columns differ from those of its query, " + results + ",");
        }
        return rowless(VIEW, results, viewOf(create.query(), Optional.empty(), Optional.empty()), create.comment());
    }

    public NewTable of(DefinitionStatement.CreateMaterializedView create, TableName name) {
        Optional<TableName> target = Optional.ofNullable(create.target()).map(this::resolve);
        ViewDefinition view = viewOf(create.query(), Optional.of(sourceOf(create.query())), target);
        List<Field> results = describe(create.query());
        if (target.isPresent()) {
            checkFit(view, results, catalog.table(target.get()).definition());
            return rowless(MATERIALIZED, results, view, create.comment());
        }
        NewTable own = NewTable.of(
                new DefinitionStatement.CreateTable(
                        create.name(),
                        create.mode(),
                        create.elements(),
                        create.storage(),
                        null,
                        create.query(),
                        true,
                        create.comment()),
                name,
                catalog,
                macros,
                constants);
        checkFit(view, results, own.definition());
        return new NewTable(own.definition().toBuilder().view(view).build(), own.placement());
    }

    /** Applies MODIFY QUERY. */
    public TableDefinition withQuery(TableDefinition table, QueryNode query) {
        ViewDefinition old = table.view()
                .filter(view -> view.source().isPresent())
                .orElseThrow(
                        () -> new PandoException(ErrorCode.BAD_ARGUMENTS, "MODIFY QUERY needs a materialized view"));
        ViewDefinition view = viewOf(query, Optional.of(sourceOf(query)), old.target());
        List<Field> results = describe(query);
        checkFit(
                view,
                results,
                view.target().map(target -> catalog.table(target).definition()).orElse(table));
        return table.toBuilder()
                .view(view)
                .columns(view.target().isPresent() ? ColumnDefinition.plain(results) : table.columns())
                .build();
    }

    /** Returns the statement that would create a table or a view as it is now. */
    public static DefinitionStatement statementFor(Storage table) {
        DefinitionStatement.CreateTable plain = NewTable.statementFor(table);
        ViewDefinition view = table.definition().view().orElse(null);
        if (view == null) {
            return plain;
        }
        if (view.source().isEmpty()) {
            return new DefinitionStatement.CreateView(
                    plain.name(), plain.mode(), plain.elements().columns(), View.parse(view), plain.comment());
        }
        return new DefinitionStatement.CreateMaterializedView(
                plain.name(),
                plain.mode(),
                view.target()
                        .map(target -> new QualifiedName(target.database(), target.table()))
                        .orElse(null),
                plain.elements(),
                view.target().isPresent() ? StorageClause.NONE : plain.storage(),
                false,
                View.parse(view),
                plain.comment());
    }

    /** A result that the target has no column for would be lost without a word. */
    private void checkFit(ViewDefinition view, List<Field> results, TableDefinition target) {
        if (view.source().equals(view.target())) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS, "A materialized view cannot write to the table that feeds it");
        }
        for (Field result : results) {
            ColumnDefinition column = target.column(result.name())
                    .filter(ColumnDefinition::isOrdinary)
                    .orElseThrow(() -> new PandoException(
                            ErrorCode.THERE_IS_NO_COLUMN,
                            "The view's result %s has no column to go to in %s"
                                    .formatted(result, target.ordinaryFields())));
            var unused =
                    constants.queries().compiler(constants.context()).cast(Expression.Input.of(result), column.type());
        }
    }

    /** Returns the leftmost table of a query, through subqueries. */
    private TableName sourceOf(QueryNode query) {
        TableReference from = query instanceof SelectNode select ? select.from() : null;
        while (from != null && !(from instanceof TableReference.SingleTable)) {
            from = from instanceof TableReference.Join join ? join.left() : ((TableReference.ArrayJoin) from).input();
        }
        TableReference.Source source = from == null ? null : ((TableReference.SingleTable) from).source();
        if (source instanceof TableReference.DerivedTable derived) {
            return sourceOf(derived.query());
        }
        if (!(source instanceof TableReference.NamedTable named)) {
            throw new PandoException(
                    ErrorCode.QUERY_IS_NOT_SUPPORTED_IN_MATERIALIZED_VIEW,
                    "A materialized view needs one SELECT that reads a table");
        }
        for (SelectNode.WithItem item : ((SelectNode) query).with()) {
            if (item instanceof SelectNode.NamedQuery definition
                    && named.name().equals(new QualifiedName(null, definition.name()))) {
                return sourceOf(definition.query());
            }
        }
        Storage table = catalog.table(resolve(named.name()));
        if (table instanceof View) {
            throw new PandoException(
                    ErrorCode.QUERY_IS_NOT_SUPPORTED_IN_MATERIALIZED_VIEW,
                    "%s is a view, so no insert would ever reach this one".formatted(table.name()));
        }
        return table.name();
    }

    private NewTable rowless(String engine, List<Field> columns, ViewDefinition view, @Nullable String comment) {
        TableDefinition definition = TableDefinition.builder(
                        engine, constants.context().zone())
                .columns(ColumnDefinition.plain(columns))
                .view(view)
                .comment(Objects.requireNonNullElse(comment, ""))
                .build();
        return new NewTable(definition, new Placement.Nowhere());
    }

    private ViewDefinition viewOf(QueryNode query, Optional<TableName> source, Optional<TableName> target) {
        return new ViewDefinition(SqlPrinter.print(query), constants.context().database(), source, target);
    }

    private List<Field> describe(QueryNode query) {
        return constants.queries().describe(query, constants.context());
    }

    private TableName resolve(QualifiedName name) {
        return new TableName(name.databaseOr(constants.context().database()), name.name());
    }
}
