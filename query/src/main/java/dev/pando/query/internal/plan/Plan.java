package dev.pando.query.internal.plan;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.expression.AggregateFunction;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Input;
import dev.pando.core.internal.storage.Relation;
import dev.pando.core.internal.storage.ScanRequest;
import dev.pando.core.internal.storage.ShardedRelation;
import dev.pando.core.table.TableName;
import dev.pando.core.type.Field;
import dev.pando.query.internal.syntax.TableReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A source of rows. */
public sealed interface Plan {
    /** The count of a limit that lets every row pass. */
    long NO_LIMIT = Long.MAX_VALUE;

    List<Field> fields();

    /** Returns this node with {@code mapper} applied to each of its inputs. */
    default Plan mapInputs(UnaryOperator<Plan> mapper) {
        return this;
    }

    default List<Plan> inputs() {
        List<Plan> inputs = new ArrayList<>();
        var unused = mapInputs(input -> {
            inputs.add(input);
            return input;
        });
        return inputs;
    }

    /** A column and the expression that gives its values. */
    record Computed(String name, Expression expression) {
        /** Passes a column on unchanged. */
        public static Computed of(Field field) {
            return new Computed(field.name(), Input.of(field));
        }

        public Input input() {
            return new Input(name, expression.type());
        }

        static List<Field> fields(List<Computed> columns) {
            return columns.stream().map(column -> column.input().field()).toList();
        }
    }

    /**
     * Reads a relation.
     *
     * @param columns the relation's own column for each name that {@code fields} or {@code filter} may use
     */
    record TableScan(
            TableName name,
            Relation relation,
            Map<String, Field> columns,
            List<Field> fields,
            Optional<Expression> filter,
            Optional<ScanRequest.Sample> sample,
            Optional<ScanRequest.Final> combined,
            QueryContext context)
            implements Plan {
        /** Renames the columns of an expression to the relation's own. */
        public Expression overOwnColumns(Expression expression) {
            return expression.replace(node -> node instanceof Input input
                    ? Optional.ofNullable(columns.get(input.name())).map(Input::of)
                    : Optional.empty());
        }

        TableScan withFields(List<Field> newFields) {
            return new TableScan(name, relation, columns, newFields, filter, sample, combined, context);
        }

        TableScan withFilter(Expression newFilter) {
            return new TableScan(name, relation, columns, fields, Optional.of(newFilter), sample, combined, context);
        }

        TableScan withCombined(ScanRequest.Final newCombined) {
            return new TableScan(name, relation, columns, fields, filter, sample, Optional.of(newCombined), context);
        }
    }

    /** Rows that are at hand. */
    record Values(List<Field> fields, List<Block> blocks) implements Plan {}

    /**
     * Runs a query on every shard.
     *
     * @param onShards what each shard computes, as far as the initiator can tell; it is never run here
     * @param fields those of its columns that are sent
     * @param conditions what the shards apply to its rows before they send them
     * @param shipped the subqueries whose results go along, by their SQL
     */
    record Scatter(
            ShardedRelation relation,
            ShardQuery query,
            Plan onShards,
            List<Field> fields,
            List<Expression> conditions,
            Map<String, Plan> shipped,
            QueryContext context)
            implements Plan {
        Scatter with(List<Field> newFields, List<Expression> newConditions) {
            return new Scatter(relation, query, onShards, newFields, newConditions, shipped, context);
        }
    }

    /** Keeps the rows that meet all conditions, which are tried in order. */
    record Filter(Plan input, List<Expression> conditions) implements Plan {
        @Override
        public List<Field> fields() {
            return input.fields();
        }

        @Override
        public Plan mapInputs(UnaryOperator<Plan> mapper) {
            return new Filter(mapper.apply(input), conditions);
        }
    }

    /** Computes columns from each row. */
    record Project(Plan input, List<Computed> columns) implements Plan {
        /** Returns the input's columns, then {@code added}. */
        public static Plan extend(Plan input, List<Computed> added) {
            return added.isEmpty()
                    ? input
                    : new Project(
                            input,
                            Stream.concat(input.fields().stream().map(Computed::of), added.stream())
                                    .toList());
        }

        @Override
        public List<Field> fields() {
            return Computed.fields(columns);
        }

        @Override
        public Plan mapInputs(UnaryOperator<Plan> mapper) {
            return new Project(mapper.apply(input), columns);
        }
    }

    /** Adds a column with the final value of each aggregate state. */
    record Finalize(Plan input, Expression states, AggregateFunction function, Field result) implements Plan {
        @Override
        public List<Field> fields() {
            return Stream.concat(input.fields().stream(), Stream.of(result)).toList();
        }

        @Override
        public Plan mapInputs(UnaryOperator<Plan> mapper) {
            return new Finalize(mapper.apply(input), states, function, result);
        }
    }

    /**
     * Makes a row of each element of arrays of equal lengths.
     *
     * @param carried the input's columns that are repeated for each element
     * @param elements one for each of {@code arrays}
     * @param keepsEmpty whether empty arrays give one row of defaults
     */
    record ArrayJoin(Plan input, List<Field> carried, List<Expression> arrays, List<Field> elements, boolean keepsEmpty)
            implements Plan {
        @Override
        public List<Field> fields() {
            return Stream.concat(carried.stream(), elements.stream()).toList();
        }

        @Override
        public Plan mapInputs(UnaryOperator<Plan> mapper) {
            return new ArrayJoin(mapper.apply(input), carried, arrays, elements, keepsEmpty);
        }
    }

    /**
     * Pairs the rows that meet all conditions. The missing side of an unmatched row has defaults.
     *
     * @param strictness ALL, ANY, SEMI or ANTI
     * @param fields some of the left columns, then some of the right ones
     */
    record Join(
            Plan left,
            Plan right,
            TableReference.JoinKind kind,
            TableReference.Strictness strictness,
            List<Expression> conditions,
            List<Field> fields)
            implements Plan {
        @Override
        public Plan mapInputs(UnaryOperator<Plan> mapper) {
            return new Join(mapper.apply(left), mapper.apply(right), kind, strictness, conditions, fields);
        }
    }

    /** One aggregate function. Where states are merged, its only argument is the column of states. */
    record AggregateCall(String name, AggregateFunction function, List<Expression> arguments) {}

    /** Groups rows. The result has the keys, then a column for each call. */
    record Aggregate(Plan input, List<Computed> keys, List<AggregateCall> calls, Step step) implements Plan {
        /** Which part of an aggregation a node does. */
        public enum Step {
            ROWS_TO_RESULTS,
            ROWS_TO_STATES,
            STATES_TO_STATES,
            STATES_TO_RESULTS;

            public boolean takesStates() {
                return this == STATES_TO_STATES || this == STATES_TO_RESULTS;
            }

            public boolean givesStates() {
                return this == ROWS_TO_STATES || this == STATES_TO_STATES;
            }
        }

        @Override
        public List<Field> fields() {
            List<Field> fields = new ArrayList<>(Computed.fields(keys));
            for (AggregateCall call : calls) {
                AggregateFunction function = call.function();
                fields.add(new Field(call.name(), step.givesStates() ? function.stateType() : function.resultType()));
            }
            return fields;
        }

        @Override
        public Plan mapInputs(UnaryOperator<Plan> mapper) {
            return new Aggregate(mapper.apply(input), keys, calls, step);
        }
    }

    /** Repeats each row once for each list of columns in {@code variants}, which all have the same names and types. */
    record Repeat(Plan input, List<List<Computed>> variants) implements Plan {
        @Override
        public List<Field> fields() {
            return Computed.fields(variants.get(0));
        }

        @Override
        public Plan mapInputs(UnaryOperator<Plan> mapper) {
            return new Repeat(mapper.apply(input), variants);
        }
    }

    /** One column to sort by. */
    record Order(String column, boolean descending, boolean nullsFirst) {}

    /** Sorts, and keeps the first {@code limit} rows. */
    record Sort(Plan input, List<Order> keys, long limit) implements Plan {
        @Override
        public List<Field> fields() {
            return input.fields();
        }

        @Override
        public Plan mapInputs(UnaryOperator<Plan> mapper) {
            return new Sort(mapper.apply(input), keys, limit);
        }
    }

    /**
     * Adds rows to a sorted input for the values of {@code key} that it lacks.
     *
     * @param prefix the columns that are sorted by before {@code key}; each run of equal ones is filled on its own
     * @param to the first value that is not added
     */
    record Fill(Plan input, List<String> prefix, Order key, Optional<Column> from, Optional<Column> to, Stride step)
            implements Plan {
        /** How the next value follows from one. */
        public sealed interface Stride {
            /** Adds a number, of the units that the values are held in. */
            record Fixed(Column size) implements Stride {}

            /** Adds an interval, whose length depends on the date. */
            record Calendar(Field previous, Expression next) implements Stride {}
        }

        @Override
        public List<Field> fields() {
            return input.fields();
        }

        @Override
        public Plan mapInputs(UnaryOperator<Plan> mapper) {
            return new Fill(mapper.apply(input), prefix, key, from, to, step);
        }
    }

    /** Takes out the row whose {@code flag} is set, and makes its columns {@code results} the totals of the statement. */
    record Totals(Plan input, String flag, List<String> results) implements Plan {
        @Override
        public List<Field> fields() {
            return input.fields();
        }

        @Override
        public Plan mapInputs(UnaryOperator<Plan> mapper) {
            return new Totals(mapper.apply(input), flag, results);
        }
    }

    /** Keeps a range of rows, and those after it that equal its last one in the columns {@code ties}, if any. */
    record Limit(Plan input, long offset, long count, List<String> ties) implements Plan {
        @Override
        public List<Field> fields() {
            return input.fields();
        }

        @Override
        public Plan mapInputs(UnaryOperator<Plan> mapper) {
            return new Limit(mapper.apply(input), offset, count, ties);
        }
    }

    /** Keeps a range of the rows of each key, in their order. */
    record LimitBy(Plan input, List<String> keys, long offset, long count) implements Plan {
        public static Plan distinct(Plan input, List<String> keys) {
            return new LimitBy(input, keys, 0, 1);
        }

        @Override
        public List<Field> fields() {
            return input.fields();
        }

        @Override
        public Plan mapInputs(UnaryOperator<Plan> mapper) {
            return new LimitBy(mapper.apply(input), keys, offset, count);
        }
    }

    /** The rows of all inputs, whose columns have the same names and types in the same order. */
    record Union(List<Plan> inputs) implements Plan {
        @Override
        public List<Field> fields() {
            return inputs.get(0).fields();
        }

        @Override
        public Plan mapInputs(UnaryOperator<Plan> mapper) {
            return new Union(inputs.stream().map(mapper).toList());
        }
    }

    /** INTERSECT or EXCEPT: the rows of {@code input} that do, or do not, use up an equal row of {@code other}. */
    record Membership(Plan input, Plan other, boolean keepsMembers) implements Plan {
        @Override
        public List<Field> fields() {
            return input.fields();
        }

        @Override
        public Plan mapInputs(UnaryOperator<Plan> mapper) {
            return new Membership(mapper.apply(input), mapper.apply(other), keepsMembers);
        }
    }
}
