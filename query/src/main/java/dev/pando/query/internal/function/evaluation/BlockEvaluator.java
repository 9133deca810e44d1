package dev.pando.query.internal.function.evaluation;

import dev.pando.core.column.Block;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.type.Field;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Resolver;
import java.util.List;

/** Computes a list of expressions over blocks. */
public final class BlockEvaluator implements ExpressionCompiler.Evaluator {
    private final List<Node> outputs;
    private final int inputCount;
    private final int slotCount;

    public BlockEvaluator(Registry registry, Resolver resolver, List<Expression> outputs, List<Field> inputs) {
        Graph graph = new Graph(registry, resolver, inputs);
        this.outputs = outputs.stream().map(graph::bind).toList();
        this.inputCount = inputs.size();
        this.slotCount = graph.slotCount();
    }

    @Override
    public Block evaluate(Block input) {
        Frame frame = new Frame(input, inputCount, slotCount);
        return new Block(outputs.stream().map(frame::get).toList(), input.rowCount());
    }
}
