package dev.pando.query.internal.analyzer;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Input;
import dev.pando.core.internal.failure.Unsupported;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Field;
import dev.pando.core.type.NullableType;
import dev.pando.core.type.TupleType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.Functions;
import dev.pando.query.internal.plan.Plan;
import dev.pando.query.internal.plan.Plan.Computed;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.SqlPrinter;
import dev.pando.query.internal.syntax.TableReference;
import dev.pando.query.internal.syntax.TableReference.JoinKind;
import dev.pando.query.internal.syntax.TableReference.Strictness;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Joins one more table to the sources of a scope. */
final class Joins {
    private final SelectScope scope;
    private final Analysis analysis;
    private final Functions functions;
    private final TableReference.Join join;

    /** A column of USING, as each side gives it in their common type. */
    private record Pair(String name, Computed left, Computed right) {}

    Joins(SelectScope scope, TableReference.Join join) {
        this.scope = scope;
        this.analysis = scope.analysis();
        this.functions = analysis.functions;
        this.join = join;
    }

    Sources analyze() {
        Strictness strictness = strictness(join, scope.query().context());
        Sources left = scope.sources();
        Sources right = scope.subqueries().joined(join.right(), join.global(), scope.query());
        List<Expression> conditions = new ArrayList<>(on(together(left.plan(), left, right)));
        boolean mayLackLeft = join.kind().keepsRight();
        boolean mayLackRight = join.kind().keepsLeft();
        boolean usesNulls = scope.query().context().get(QuerySettings.JOIN_USE_NULLS);

        List<Pair> pairs = pairs(left, right);
        pairs.forEach(pair -> conditions.add(functions.call(
                "equals", List.of(pair.left().input(), pair.right().input()))));
        // Zero is the default, so this tells the rows that have a left side.
        Computed hasLeft = analysis.computed("hasLeft", Expression.Constant.of(Types.UINT8, 1));
        left = extended(
                left, Stream.concat(pairs.stream().map(Pair::left), Stream.of(hasLeft)), usesNulls && mayLackLeft);
        right = extended(right, pairs.stream().map(Pair::right), usesNulls && mayLackRight);

        List<Field> fields = Stream.concat(left.plan().fields().stream(), right.plan().fields().stream())
                .toList();
        Plan plan = new Plan.Join(left.plan(), right.plan(), join.kind(), strictness, conditions, fields);
        List<Computed> merged = new ArrayList<>();
        List<SourceColumn> shared = new ArrayList<>();
        for (Pair pair : pairs) {
            Expression value = mayLackLeft
                    ? functions.call(
                            "if",
                            List.of(
                                    hasLeft.input(),
                                    pair.left().input(),
                                    pair.right().input()))
                    : pair.left().input();
            Computed column =
                    analysis.computed(pair.name(), usesNulls && mayLackLeft && mayLackRight ? nullable(value) : value);
            merged.add(column);
            shared.add(new SourceColumn(pair.name(), column.input(), true));
        }
        return together(Plan.Project.extend(plan, merged), left, right).withShared(shared);
    }

    static Strictness strictness(TableReference.Join join, QueryContext context) {
        Strictness strictness = join.strictness();
        if (strictness == Strictness.UNSPECIFIED) {
            boolean isAny = context.get(QuerySettings.JOIN_DEFAULT_STRICTNESS) == QuerySettings.JoinStrictness.ANY;
            strictness = isAny && join.kind() != JoinKind.CROSS ? Strictness.ANY : Strictness.ALL;
        }
        if (strictness == Strictness.ASOF || (strictness == Strictness.ANY && join.kind() == JoinKind.FULL)) {
            throw Unsupported.feature(strictness + " " + join.kind() + " JOIN");
        }
        return strictness;
    }

    private static Sources together(Plan plan, Sources left, Sources right) {
        return new Sources(
                plan,
                Stream.concat(left.tables().stream(), right.tables().stream()).toList(),
                left.shared());
    }

    private List<Expression> on(Sources both) {
        if (join.on() == null) {
            return List.of();
        }
        Expression condition =
                scope.hoisted().withNodeFactsInPlace(scope.over(both).condition(join.on(), "ON"));
        scope.hoisted().refuseAggregates(condition, "in ON");
        for (Input input : condition.inputs()) {
            if (scope.hoisted().isRowCall(input.name())) {
                throw Unsupported.feature(Analysis.hintOf(input.name()) + " in ON");
            }
        }
        return condition.conjuncts();
    }

    private List<Pair> pairs(Sources left, Sources right) {
        return join.using().stream()
                .distinct()
                .map(name -> {
                    // On the left, an alias of the SELECT will do where no column has the name.
                    Expression leftKey = left.column(name)
                            .map(SourceColumn::read)
                            .orElseGet(() -> scope.analyze(ExpressionNode.Identifier.of(name)));
                    Expression rightKey = right.column(name)
                            .map(SourceColumn::read)
                            .orElseThrow(() -> new PandoException(
                                    ErrorCode.UNKNOWN_IDENTIFIER,
                                    "The right side of the join has no column %s for USING"
                                            .formatted(SqlPrinter.quoteName(name))));
                    DataType type = functions.commonType(List.of(leftKey.type(), rightKey.type()));
                    return new Pair(
                            name,
                            analysis.computed(name, functions.cast(leftKey, type)),
                            analysis.computed(name, functions.cast(rightKey, type)));
                })
                .toList();
    }

    /** Adds columns to one side, and if so asked, puts Nullable copies in place of those that it offers. */
    private Sources extended(Sources side, Stream<Computed> added, boolean makesNullable) {
        List<Computed> columns = added.collect(Collectors.toCollection(ArrayList::new));
        Sources renamed = side.over(side.plan(), column -> {
            if (!makesNullable) {
                return column;
            }
            Computed copy = analysis.computed(column.name(), nullable(column.input()));
            columns.add(copy);
            return column.withInput(copy.input());
        });
        return renamed.over(Plan.Project.extend(side.plan(), columns), column -> column);
    }

    private Expression nullable(Expression value) {
        DataType type = value.type();
        return NullableType.canHold(type.plain()) && !(type instanceof TupleType)
                ? functions.cast(value, Types.nullable(type))
                : value;
    }
}
