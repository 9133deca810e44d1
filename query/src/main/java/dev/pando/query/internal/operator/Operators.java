package dev.pando.query.internal.operator;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Input;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.internal.expression.ExpressionCompiler.Evaluator;
import dev.pando.core.internal.storage.ScanRequest;
import dev.pando.core.internal.storage.ScanRequest.Demand;
import dev.pando.core.internal.storage.ShardedRelation;
import dev.pando.core.type.Field;
import dev.pando.query.internal.plan.Expressions;
import dev.pando.query.internal.plan.JoinKeys;
import dev.pando.query.internal.plan.Optimizer;
import dev.pando.query.internal.plan.Plan;
import dev.pando.query.internal.plan.Plan.Computed;
import dev.pando.query.internal.plan.ShardRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.function.UnaryOperator;

/** Builds the operator for each node of a plan. */
final class Operators {
    private final Execution.Environment environment;
    private final QueryContext context;
    private final Workspace workspace;
    private final Map<String, Column> setValues = new HashMap<>();

    private Optional<Block> totals = Optional.empty();

    Operators(Execution.Environment environment, Workspace workspace) {
        this.environment = environment;
        this.context = environment.context();
        this.workspace = workspace;
    }

    Operator optimized(Plan plan) {
        return of(Optimizer.optimize(plan, environment.functions()));
    }

    Optional<Block> totals() {
        return totals;
    }

    private Operator of(Plan plan) {
        return of(plan, Demand.ALL);
    }

    private Operator of(Plan plan, Demand demand) {
        if (plan instanceof Plan.TableScan scan) {
            // Under FINAL, the rows that are read are not yet those of the result.
            Demand own = scan.combined().isPresent()
                    ? Demand.ALL
                    : demand.through(field -> Optional.ofNullable(scan.columns().get(field.name())));
            return workspace.read(scan.relation().scan(request(scan).withDemand(own)));
        }
        if (plan instanceof Plan.Scatter scatter) {
            return scatter(scatter);
        }
        if (plan instanceof Plan.Values values) {
            return Operator.sequential(() -> BlockReader.of(values.blocks()));
        }
        if (plan instanceof Plan.Filter filter) {
            return of(filter.input(), withoutThinning(demand)).map(filter(filter.conditions(), filter.fields())::apply);
        }
        if (plan instanceof Plan.Project project) {
            return of(project.input(), demand.through(field -> sourceOf(field, project)))
                    .map(projection(project.columns(), project.input())::evaluate);
        }
        if (plan instanceof Plan.Aggregate aggregate) {
            return Aggregation.of(aggregate, inputs -> evaluated(inputs, aggregate.input(), Demand.PASSING), workspace);
        }
        if (plan instanceof Plan.Sort sort) {
            return Sorting.of(sort, needed -> of(sort.input(), needed), workspace);
        }
        if (plan instanceof Plan.Limit limit) {
            Operator input = of(limit.input());
            return Operator.sequential(() -> limit.count() == 0 ? () -> null : new LimitReader(input.reader(), limit));
        }
        if (plan instanceof Plan.LimitBy limit) {
            return limitBy(limit);
        }
        return plan instanceof Plan.Join join ? join(join, withoutThinning(demand)) : ofRarerNode(plan);
    }

    private static Demand withoutThinning(Demand demand) {
        return demand.through(field -> Optional.empty());
    }

    /** Returns the input column that a projection passes on as {@code field}, unless other rows' values depend on its rows. */
    private Optional<Field> sourceOf(Field field, Plan.Project project) {
        return project.columns().stream().map(Computed::expression).allMatch(environment.functions()::isDeterministic)
                        && project.columns()
                                        .get(Field.indexOf(project.fields(), field.name()))
                                        .expression()
                                instanceof Input source
                ? Optional.of(source.field())
                : Optional.empty();
    }

    private Operator ofRarerNode(Plan plan) {
        if (plan instanceof Plan.ArrayJoin join) {
            List<Expression> columns = new ArrayList<>(join.arrays());
            join.carried().forEach(field -> columns.add(Input.of(field)));
            return evaluated(columns, join.input(), Demand.ALL)
                    .mapReaders(reader -> reader.flatMap(block -> new ArrayExpansion(block, join)));
        }
        if (plan instanceof Plan.Finalize node) {
            Evaluator states = evaluator(List.of(node.states()), node.input());
            return of(node.input())
                    .map(block -> Blocks.beside(
                            block,
                            Block.of(node.function()
                                    .finish(states.evaluate(block).column(0)))));
        }
        if (plan instanceof Plan.Repeat repeat) {
            List<Evaluator> variants = repeat.variants().stream()
                    .map(columns -> projection(columns, repeat.input()))
                    .toList();
            return of(repeat.input())
                    .mapReaders(reader -> reader.flatMap(block -> BlockReader.of(variants.stream()
                            .map(variant -> variant.evaluate(block))
                            .toList())));
        }
        if (plan instanceof Plan.Fill fill) {
            Operator input = of(fill.input());
            return Operator.sequential(() -> new FillReader(input.reader(), fill, environment.compiler()));
        }
        if (plan instanceof Plan.Totals split) {
            return new TotalsSplit(of(split.input()), split, workspace, row -> totals = Optional.of(row));
        }
        if (plan instanceof Plan.Membership membership) {
            return SetOperations.membership(of(membership.input()), of(membership.other()), membership, workspace);
        }
        return SetOperations.union(
                ((Plan.Union) plan).inputs().stream().map(this::of).toList());
    }

    private Operator limitBy(Plan.LimitBy plan) {
        Operator input = of(plan.input());
        UnaryOperator<Block> keysOf = Blocks.picker(plan.fields(), plan.keys());
        KeyCounts seen = new KeyCounts(
                keysOf.apply(Blocks.defaults(plan.fields(), 0)).columns().stream()
                        .map(Column::type)
                        .toList(),
                workspace);
        LongPredicate isInRange = rank -> rank >= plan.offset() && rank - plan.offset() < plan.count();
        return Operator.sequential(() ->
                input.reader().map(block -> Blocks.keepIf(block, seen.add(keysOf.apply(block), 1), isInRange)));
    }

    ScanRequest request(Plan.TableScan scan) {
        UnaryOperator<Field> own =
                field -> Objects.requireNonNull(scan.columns().get(field.name()));
        UnaryOperator<Expression> overOwnColumns = condition -> scan.overOwnColumns(bind(condition));
        return new ScanRequest(
                scan.fields().stream().map(own).toList(),
                scan.filter().map(overOwnColumns),
                scan.sample(),
                scan.combined()
                        .map(combined ->
                                new ScanRequest.Final(combined.prewhere().map(overOwnColumns))),
                environment.compiler(),
                scan.context());
    }

    private Operator scatter(Plan.Scatter scatter) {
        Map<String, ShardRequest.Rows> shipped = new LinkedHashMap<>();
        scatter.shipped().forEach((sql, plan) -> shipped.put(sql, new ShardRequest.Rows(plan.fields(), result(plan))));
        ShardRequest request = new ShardRequest(
                scatter.query(),
                scatter.onShards().fields(),
                scatter.fields(),
                scatter.conditions().stream().map(this::bind).toList(),
                shipped);
        return workspace.read(scatter.relation()
                .scatter(new ShardedRelation.Scatter(
                        request.encode(),
                        scatter.fields(),
                        Optimizer.filterOfRows(scatter, environment.functions()),
                        environment.compiler(),
                        scatter.context())));
    }

    private Operator join(Plan.Join join, Demand demand) {
        JoinKeys keys = JoinKeys.of(join, environment.functions());
        JoinLayout layout = new JoinLayout(join, Expressions.inputNames(keys.residual()));
        return new HashJoin(
                new HashJoin.Side(of(join.left(), demand), evaluator(keys.left(), join.left())),
                new HashJoin.Side(of(join.right()), evaluator(keys.right(), join.right())),
                keys.residual().isEmpty() ? null : filter(keys.residual(), layout.conditionFields()),
                layout,
                workspace);
    }

    private Operator evaluated(List<Expression> outputs, Plan input, Demand demand) {
        return of(input, demand).map(evaluator(outputs, input)::evaluate);
    }

    private Evaluator projection(List<Computed> columns, Plan input) {
        return evaluator(columns.stream().map(Computed::expression).toList(), input);
    }

    private Evaluator evaluator(List<Expression> outputs, Plan input) {
        Evaluator evaluator = environment
                .compiler()
                .evaluator(outputs.stream().map(this::bind).toList(), input.fields());
        Block none = Block.builder(outputs.stream()
                        .map(output -> new Field("", output.type()))
                        .toList())
                .build();
        // Filters and limits leave blocks without rows, which need no work.
        return block -> block.rowCount() == 0 ? none : evaluator.evaluate(block);
    }

    private ExpressionCompiler.RowFilter filter(List<Expression> conditions, List<Field> fields) {
        return environment.compiler().filter(bind(Expressions.all(conditions, environment.functions())), fields);
    }

    private Expression bind(Expression expression) {
        return environment.sets().bind(expression, environment.functions(), (name, plan) -> {
            Column values = setValues.get(name);
            if (values == null) {
                values = result(plan).column(0);
                setValues.put(name, values);
            }
            return values;
        });
    }

    private Block result(Plan plan) {
        Block rows;
        try (Workspace own = new Workspace(context)) {
            rows = own.collect(new Operators(environment, own).optimized(plan), plan.fields());
        }
        // A set hashes the rows as well.
        workspace.reserve().resize(3 * rows.flatByteSize());
        return rows;
    }
}
