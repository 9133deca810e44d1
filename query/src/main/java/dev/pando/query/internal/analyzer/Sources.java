package dev.pando.query.internal.analyzer;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.expression.Expression;
import dev.pando.query.internal.function.Functions;
import dev.pando.query.internal.plan.Plan;
import dev.pando.query.internal.syntax.ExpressionNode.Identifier;
import dev.pando.query.internal.syntax.SqlPrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The rows of a FROM clause, or of its first part, and the names of their columns. A name that several tables have
 * means the leftmost one's column.
 *
 * @param shared the columns of USING and the aliases of ARRAY JOIN, which belong to no table and hide those that do
 */
record Sources(Plan plan, List<Table> tables, List<SourceColumn> shared) {
    /** One table, and the ways to name it, the shortest first. */
    record Table(List<List<String>> qualifiers, List<SourceColumn> columns) {}

    static Sources of(Plan plan, List<SourceColumn> columns) {
        return new Sources(plan, List.of(new Table(List.of(), columns)), List.of());
    }

    static Sources of(AnalyzedQuery query) {
        List<Expression.Input> inputs = query.inputs();
        return of(
                query.plan(),
                IntStream.range(0, inputs.size())
                        .mapToObj(i -> new SourceColumn(query.names().get(i), inputs.get(i), true))
                        .toList());
    }

    /** Names the only table. */
    Sources qualifiedBy(List<List<String>> qualifiers) {
        return new Sources(plan, List.of(new Table(qualifiers, tables.get(0).columns())), shared);
    }

    /** Returns the same names over other rows. */
    Sources over(Plan rows, UnaryOperator<SourceColumn> mapper) {
        return new Sources(
                rows,
                tables.stream()
                        .map(table -> new Table(
                                table.qualifiers(),
                                table.columns().stream().map(mapper).toList()))
                        .toList(),
                shared.stream().map(mapper).toList());
    }

    Sources withShared(List<SourceColumn> added) {
        Stream<SourceColumn> kept = shared.stream()
                .filter(column -> SourceColumn.find(added, column.name()).isEmpty());
        return new Sources(plan, tables, Stream.concat(added.stream(), kept).toList());
    }

    Stream<SourceColumn> tableColumns() {
        return tables.stream().flatMap(table -> table.columns().stream());
    }

    Optional<SourceColumn> column(String name) {
        return SourceColumn.find(shared, name).or(() -> tableColumn(name));
    }

    private Optional<SourceColumn> tableColumn(String name) {
        return tableColumns().filter(column -> column.name().equals(name)).findFirst();
    }

    Optional<Expression> resolve(Identifier name, Functions functions) {
        List<String> parts = name.parts();
        Optional<Expression> found =
                Subcolumns.resolve(parts, functions, column -> column(column).map(SourceColumn::read));
        for (Table table : tables) {
            found = found.or(() -> unqualified(table, parts)
                    .flatMap(rest -> Subcolumns.resolve(
                            rest,
                            functions,
                            column -> SourceColumn.find(table.columns(), column).map(SourceColumn::read))));
        }
        return found;
    }

    /**
     * Drops the table from a column's name, as results do, if the rest alone means the same column. Among three tables
     * or more, no other may have it.
     */
    Identifier shortened(Identifier name) {
        for (Table table : tables) {
            Optional<Identifier> rest = unqualified(table, name.parts()).map(Identifier::new);
            if (rest.isPresent() && column(name.name()).isEmpty()) {
                String bare = rest.get().name();
                boolean isClear = tableColumns()
                        .filter(column -> column.name().equals(bare))
                        .limit(tables.size() > 2 ? Long.MAX_VALUE : 1)
                        .allMatch(table.columns()::contains);
                return isClear ? rest.get() : name;
            }
        }
        return name;
    }

    private static Optional<List<String>> unqualified(Table table, List<String> parts) {
        return table.qualifiers().stream()
                .filter(qualifier -> parts.size() > qualifier.size()
                        && parts.subList(0, qualifier.size()).equals(qualifier))
                .findFirst()
                .map(qualifier -> parts.subList(qualifier.size(), parts.size()));
    }

    /** A column of an asterisk, and its name in the result, which has its table's if another column came first. */
    record Starred(SourceColumn column, String resultName) {}

    boolean hasTable(List<String> qualifier) {
        return tables.stream().anyMatch(table -> table.qualifiers().contains(qualifier));
    }

    List<Starred> starred(List<String> qualifier) {
        List<Starred> columns = new ArrayList<>();
        List<SourceColumn> merged = qualifier.isEmpty()
                ? shared.stream().filter(SourceColumn::starred).toList()
                : List.of();
        merged.forEach(column -> columns.add(new Starred(column, column.name())));
        for (Table table : tables) {
            if (!qualifier.isEmpty() && !table.qualifiers().contains(qualifier)) {
                continue;
            }
            for (SourceColumn column : table.columns()) {
                if (column.starred() && SourceColumn.find(merged, column.name()).isEmpty()) {
                    List<String> parts = new ArrayList<>(
                            table.qualifiers().isEmpty()
                                    ? List.of()
                                    : table.qualifiers().get(0));
                    parts.add(column.name());
                    columns.add(
                            new Starred(column, shortened(new Identifier(parts)).name()));
                }
            }
        }
        if (columns.isEmpty() && !qualifier.isEmpty()) {
            throw new PandoException(
                    ErrorCode.UNKNOWN_IDENTIFIER,
                    "The query reads no table called " + SqlPrinter.print(new Identifier(qualifier)));
        }
        return columns;
    }
}
