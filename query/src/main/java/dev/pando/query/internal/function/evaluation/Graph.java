package dev.pando.query.internal.function.evaluation;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Column;
import dev.pando.core.column.ConstantColumn;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Call;
import dev.pando.core.internal.expression.Expression.Input;
import dev.pando.core.internal.expression.Expression.Lambda;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.Field;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Declaration;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Resolver;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Binds expressions into nodes. */
final class Graph {
    private final Registry registry;
    private final Resolver resolver;
    private final List<Field> inputs;
    private final Scope outermost = new Scope(null, List.of(), new HashMap<>());
    private int slotCount;

    /** The nodes that depend on one lambda's parameters, or on none. */
    private record Scope(@Nullable Scope outer, List<Input> parameters, Map<Expression, Node> nodes) {}

    Graph(Registry registry, Resolver resolver, List<Field> inputs) {
        this.registry = registry;
        this.resolver = resolver;
        this.inputs = inputs;
        this.slotCount = inputs.size();
    }

    /** Returns how many slots a frame needs for the nodes bound so far. */
    int slotCount() {
        return slotCount;
    }

    Node bind(Expression expression) {
        return bind(expression, outermost);
    }

    private Node bind(Expression expression, Scope scope) {
        if (scope.outer() != null && Collections.disjoint(expression.inputs(), scope.parameters())) {
            return bind(expression, scope.outer());
        }
        Node node = scope.nodes().get(expression);
        if (node == null) {
            node = create(expression, scope);
            scope.nodes().put(expression, node);
        }
        return node;
    }

    private Node create(Expression expression, Scope scope) {
        if (expression instanceof Input input) {
            int position = Field.indexOf(inputs, input.name());
            if (position < 0) {
                throw new PandoException(
                        ErrorCode.NOT_FOUND_COLUMN_IN_BLOCK,
                        "Column %s is not among %s".formatted(Quoting.identifier(input.name()), inputs));
            }
            return given(position, input);
        }
        if (expression instanceof Expression.Constant constant) {
            return new Node(slotCount++, false, frame -> new ConstantColumn(constant.value(), frame.rows()));
        }
        if (expression instanceof Expression.In in) {
            Node value = bind(in.value(), scope);
            Invocation lookup = new Invocation(ValueSet.of(in.elements()).binding(), in.type(), false, true);
            return new Node(
                    slotCount++, value.canFail(), frame -> lookup.apply(List.of(frame.get(value)), frame.rows()));
        }
        if (expression instanceof Call call) {
            return createCall(call, scope);
        }
        throw new PandoException(ErrorCode.BAD_ARGUMENTS, "A lambda can only be an argument of a function");
    }

    private static Node given(int slot, Input input) {
        return new Node(slot, false, frame -> {
            throw new IllegalArgumentException("The block has no column for " + input.name());
        });
    }

    private Node createCall(Call call, Scope scope) {
        Declaration function = registry.get(call.function());
        Binding binding = function.bind(new Arguments(function, call.arguments(), call.type(), resolver));
        Invocation invocation =
                new Invocation(binding, call.type(), function.has(Declaration.Trait.SEES_NULLS), function.isFoldable());
        List<Node> arguments = new ArrayList<>();
        for (Expression argument : call.arguments()) {
            arguments.add(
                    argument instanceof Lambda lambda ? createLambda(lambda, call, scope) : bind(argument, scope));
        }
        Function<Frame, List<Column>> operands = ShortCircuit.operands(function.name(), arguments);
        return new Node(
                slotCount++,
                binding.canFail() || arguments.stream().anyMatch(Node::canFail),
                frame -> invocation.apply(operands.apply(frame), frame.rows()));
    }

    private Node createLambda(Lambda lambda, Call call, Scope outer) {
        List<Node> arrays = call.arguments().stream()
                .skip(1)
                .map(array -> bind(array, outer))
                .toList();
        Scope scope = new Scope(outer, lambda.parameters(), new HashMap<>());
        List<Node> parameters = new ArrayList<>();
        for (Input parameter : lambda.parameters()) {
            Node node = given(slotCount++, parameter);
            parameters.add(node);
            scope.nodes().put(parameter, node);
        }
        Node body = bind(lambda.body(), scope);
        return new Node(
                slotCount++,
                true,
                registry.get(call.function()).has(Declaration.Trait.FOLDING)
                        ? new FoldApplication(arrays, parameters, body)
                        : new LambdaApplication(call.function(), arrays, parameters, body));
    }
}
