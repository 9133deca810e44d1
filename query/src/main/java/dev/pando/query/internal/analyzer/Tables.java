package dev.pando.query.internal.analyzer;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.ColumnExpressions;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.storage.Relation;
import dev.pando.core.internal.storage.ScanRequest;
import dev.pando.core.internal.storage.ShardedRelation;
import dev.pando.core.table.TableName;
import dev.pando.core.type.Field;
import dev.pando.query.internal.operator.Numbers;
import dev.pando.query.internal.plan.Expressions;
import dev.pando.query.internal.plan.Plan;
import dev.pando.query.internal.plan.Plan.Computed;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.QualifiedName;
import dev.pando.query.internal.syntax.SelectNode;
import dev.pando.query.internal.syntax.TableReference;
import dev.pando.query.internal.syntax.TableReference.SingleTable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns each table of a FROM clause into rows with named columns. */
record Tables(Analysis analysis, QueryScope scope) {
    /** A table of the catalog. */
    record Stored(TableName name, Relation relation) {}

    /** Looks a table up or calls its function, unless it is a subquery or a name from a WITH clause. */
    Optional<Stored> lookUp(SingleTable table) {
        if (table.source() instanceof TableReference.TableFunction function) {
            return Optional.of(new Stored(
                    new TableName("_table_function", function.name()),
                    TableFunctions.call(
                            new TableCall(function, SelectScope.detached(analysis, scope)), analysis.catalog)));
        }
        if (!(table.source() instanceof TableReference.NamedTable named)
                || definition(table).isPresent()) {
            return Optional.empty();
        }
        TableName name = nameOf(named);
        TableName actual =
                analysis.received().map(query -> query.localTables().get(name)).orElse(name);
        return Optional.of(lookUp(actual));
    }

    Stored lookUp(TableName name) {
        Relation relation = switch (name.database().equals("system") ? name.table() : "") {
            case "one" -> Numbers.ONE;
            case "numbers", "numbers_mt" -> Numbers.of(0, Long.MAX_VALUE);
            case "zeros", "zeros_mt" -> Numbers.zeros(Long.MAX_VALUE);
            default -> analysis.catalog.relation(name);
        };
        return new Stored(name, relation);
    }

    private TableName nameOf(TableReference.NamedTable named) {
        return new TableName(
                named.name().databaseOr(scope.context().database()),
                named.name().name());
    }

    private Optional<QueryScope.Definition> definition(SingleTable table) {
        if (table.source() instanceof TableReference.NamedTable named
                && named.name().database() == null) {
            return scope.namedQuery(named.name().name());
        }
        return table.source() instanceof TableReference.DerivedTable derived
                ? Optional.of(new QueryScope.Definition(derived.query(), scope))
                : Optional.empty();
    }

    /** Returns the ways in which a query may name the table. */
    List<List<String>> qualifiers(SingleTable table) {
        List<List<String>> qualifiers = new ArrayList<>();
        if (table.alias() != null) {
            qualifiers.add(List.of(table.alias()));
        }
        if (table.source() instanceof TableReference.NamedTable named) {
            TableName name = nameOf(named);
            qualifiers.add(List.of(name.table()));
            qualifiers.add(List.of(name.database(), name.table()));
        }
        return qualifiers;
    }

    /** Reads a table here. The rows of a sharded one are brought from its shards. */
    Sources read(SingleTable table, Optional<Stored> stored) {

        if (stored.isEmpty()) {
            return subquery(table, definition(table).orElseThrow());
        }
        TableName name = stored.get().name();
        Relation relation = stored.get().relation();
        if (relation instanceof ViewRelation view) {
            QueryScope viewScope = QueryScope.of(scope.context().withDatabase(view.database()));
            return subquery(table, new QueryScope.Definition(view.query(), viewScope));
        }
        return relation instanceof ShardedRelation
                ? gathered(table, name, relation.definition())
                : scan(table, stored.get());
    }

    private Sources subquery(SingleTable table, QueryScope.Definition definition) {
        refuseFinal(table);
        if (table.sample() != null) {
            throw new PandoException(
                    ErrorCode.SAMPLING_NOT_SUPPORTED, "SAMPLE needs a table, not a subquery or a view");
        }
        return Sources.of(analysis.query(definition.query(), definition.scope()));
    }

    private Sources gathered(SingleTable table, TableName name, TableDefinition definition) {
        SelectNode all = SelectNode.of(
                definition.storedColumns().stream()
                        .<ExpressionNode>map(column -> ExpressionNode.Identifier.of(column.name()))
                        .toList(),
                table.source() instanceof TableReference.TableFunction
                        ? table
                        : table.withSource(
                                new TableReference.NamedTable(new QualifiedName(name.database(), name.table()))),
                null);
        return declared(Sources.of(analysis.query(all, QueryScope.of(scope.context()))), definition);
    }

    Sources scan(SingleTable table, Stored stored) {
        return scan(table, stored, stored.relation().definition());
    }

    Sources scan(SingleTable table, Stored stored, TableDefinition definition) {
        Relation relation = stored.relation();
        if (!relation.supportsFinal() && !(relation instanceof ShardedRelation)) {
            refuseFinal(table);
        }
        boolean isFinal =
                relation.supportsFinal() && (table.isFinal() || scope.context().get(QuerySettings.FINAL));
        List<Field> own = new ArrayList<>(definition.storedFields());
        relation.virtualColumns().stream()
                .filter(field -> definition.column(field.name()).isEmpty())
                .forEach(own::add);
        Map<String, Field> byName = new HashMap<>();
        List<SourceColumn> columns = new ArrayList<>();
        for (Field column : own) {
            Field field = analysis.freshField(column);
            byName.put(field.name(), column);
            columns.add(new SourceColumn(column.name(), Expression.Input.of(field), false));
        }
        List<Field> fields =
                columns.stream().map(column -> column.input().field()).toList();
        Optional<ScanRequest.Sample> sample = Optional.ofNullable(table.sample())
                .map(written -> new ScanRequest.Sample(ratio(written.size()), ratio(written.offset())));
        return declared(
                Sources.of(
                        new Plan.TableScan(
                                stored.name(),
                                relation,
                                byName,
                                fields,
                                Optional.empty(),
                                sample,
                                isFinal ? Optional.of(new ScanRequest.Final(Optional.empty())) : Optional.empty(),
                                scope.context()),
                        columns),
                definition);
    }

    /** Puts the stored columns in the definition's order, then its ALIAS columns, and virtual ones last. */
    Sources declared(Sources stored, TableDefinition definition) {
        Map<String, SourceColumn> remaining = new LinkedHashMap<>();
        Map<String, Expression> inputs = new HashMap<>();
        stored.tableColumns().forEach(column -> {
            remaining.put(column.name(), column);
            inputs.put(column.name(), column.input());
        });
        List<Computed> computed = new ArrayList<>();
        List<SourceColumn> columns = new ArrayList<>();
        List<ColumnDefinition> inOrder = definition.columns().stream()
                .sorted(Comparator.comparing(column -> !column.isStored()))
                .toList();
        for (ColumnDefinition column : inOrder) {
            SourceColumn source = remaining.remove(column.name());
            if (source == null) {
                Expression value = new ColumnExpressions(definition, analysis.compiler)
                        .defaultOf(column, ColumnDefinition::isStored);
                computed.add(analysis.computed(column.name(), Expressions.substitute(value, inputs)));
                Optional<String> problem = value.inputs().stream()
                        .flatMap(input -> stored.column(input.name()).flatMap(SourceColumn::problem).stream())
                        .findFirst();
                columns.add(new SourceColumn(
                        column.name(), computed.get(computed.size() - 1).input(), isStarred(column), problem));
            } else {
                columns.add(new SourceColumn(column.name(), source.input(), isStarred(column), source.problem()));
            }
        }
        columns.addAll(remaining.values());
        return Sources.of(Plan.Project.extend(stored.plan(), computed), columns);
    }

    private boolean isStarred(ColumnDefinition column) {
        return column.isOrdinary()
                || scope.context()
                        .get(
                                column.isStored()
                                        ? QuerySettings.ASTERISK_INCLUDE_MATERIALIZED_COLUMNS
                                        : QuerySettings.ASTERISK_INCLUDE_ALIAS_COLUMNS);
    }

    private static void refuseFinal(SingleTable table) {
        if (table.isFinal()) {
            throw new PandoException(ErrorCode.ILLEGAL_FINAL, "FINAL needs an engine whose merges combine rows");
        }
    }

    private static ScanRequest.Ratio ratio(TableReference.@Nullable Ratio written) {
        if (written == null) {
            return new ScanRequest.Ratio(BigInteger.ZERO, BigInteger.ONE);
        }
        int scale = Math.max(written.numerator().scale(), written.denominator().scale());
        return new ScanRequest.Ratio(
                written.numerator().movePointRight(scale).toBigIntegerExact(),
                written.denominator().movePointRight(scale).toBigIntegerExact());
    }
}
