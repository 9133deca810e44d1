package dev.pando.mergetree.internal.schema;

import static java.util.Objects.requireNonNull;

import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.ColumnExpressions;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.type.Field;
import dev.pando.layout.StoredColumn;
import dev.pando.mergetree.internal.state.SchemaHistory;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Computes the columns of one version of a table from what a part of an earlier version stores. Columns are followed
 * by id: a rename changes nothing, a new type is a cast, and a new column is the default that it was added with.
 */
public final class SchemaReplay {
    private final Map<String, Derivation> byName = new HashMap<>();

    /**
     * How one column is computed.
     *
     * @param evaluator computes the column from {@code inputs}; absent if the column is its only input, unchanged
     */
    public record Derivation(List<StoredColumn> inputs, Optional<ExpressionCompiler.Evaluator> evaluator) {}

    SchemaReplay(SchemaHistory history, long from, long to, ExpressionCompiler nodeCompiler) {
        TableDefinition definition = history.get(from).definition();
        // In these expressions, a stored column is an input that is named by its id.
        Map<Integer, Expression> values = new HashMap<>();
        for (ColumnDefinition column : definition.storedColumns()) {
            values.put(column.id(), new Expression.Input(Integer.toString(column.id()), column.type()));
        }
        for (long version = from + 1; version <= to; version++) {
            SchemaHistory.Version next = history.get(version);
            definition = next.definition();
            values = advance(values, definition, nodeCompiler.at(definition.zone(), next.madeAt()));
        }
        ExpressionCompiler compiler = nodeCompiler.at(definition.zone(), Instant.EPOCH);
        for (ColumnDefinition column : definition.storedColumns()) {
            byName.put(column.name(), derive(requireNonNull(values.get(column.id())), compiler));
        }
    }

    /** Returns how to compute a stored column of the later version, or nothing if it has none of this name. */
    public Optional<Derivation> find(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    private static Map<Integer, Expression> advance(
            Map<Integer, Expression> before, TableDefinition definition, ExpressionCompiler compiler) {
        Map<Integer, Expression> after = new HashMap<>();
        Predicate<ColumnDefinition> isKept = column -> before.containsKey(column.id());
        for (ColumnDefinition column : definition.storedColumns()) {
            Expression value = before.get(column.id());
            if (value instanceof Expression.Input input
                    && input.type().plain().equals(column.type().plain())) {
                after.put(column.id(), new Expression.Input(input.name(), column.type()));
            } else if (value != null) {
                after.put(column.id(), compiler.cast(value, column.type()));
            }
        }
        ColumnExpressions defaults = new ColumnExpressions(definition, compiler);
        for (ColumnDefinition column : definition.storedColumns()) {
            if (!isKept.test(column)) {
                after.put(column.id(), overKept(defaults.defaultOf(column, isKept), definition, after));
            } else if (requireNonNull(before.get(column.id())).type().isNullable()
                    && !column.type().isNullable()) {
                Expression old = requireNonNull(before.get(column.id()));
                Expression present = compiler.cast(compiler.call("assumeNotNull", List.of(old)), column.type());
                Expression fallback = overKept(defaults.defaultOf(column, isKept), definition, after);
                after.put(
                        column.id(),
                        compiler.cast(
                                compiler.call("if", List.of(compiler.call("isNull", List.of(old)), fallback, present)),
                                column.type()));
            }
        }
        return after;
    }

    private static Expression overKept(Expression value, TableDefinition definition, Map<Integer, Expression> kept) {
        return value.replace(node -> node instanceof Expression.Input input
                ? definition.column(input.name()).map(column -> kept.get(column.id()))
                : Optional.empty());
    }

    private static Derivation derive(Expression value, ExpressionCompiler compiler) {
        List<Field> fields =
                value.inputs().stream().map(Expression.Input::field).toList();
        return new Derivation(
                fields.stream()
                        .map(field -> new StoredColumn(
                                Integer.parseInt(field.name()), field.type().plain()))
                        .toList(),
                value instanceof Expression.Input
                        ? Optional.empty()
                        : Optional.of(compiler.evaluator(List.of(value), fields)));
    }
}
