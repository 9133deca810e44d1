package dev.pando.mergetree.internal.index;

import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.type.DataType;
import dev.pando.core.type.StringType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where a constant of any type falls among the values of the type that it is compared with. The place is guessed by a
 * cast and proved by the compiler's own comparisons, so 2.5, -1 and 259 mean to an index on a UInt8 what they mean to
 * the filter.
 *
 * @param side 0 if {@code value} equals the constant, -1 if it is the last value below it, 1 if the first above it
 */
record Threshold(Value value, int side) {
    private static final int UNORDERED = 2;

    /** Returns nothing if the place cannot be proved. */
    static Optional<Threshold> find(DataType type, Expression.Constant constant, ExpressionCompiler compiler) {
        Value given = Value.of(constant.value(), 0);
        if (given.isMissing()) {
            return Optional.empty();
        }
        if (given.column().type().equals(type)) {
            return Optional.of(new Threshold(given, 0));
        }
        // Several strings equal one FixedString, and several wide decimals one float, with no neighbours to show it.
        if (type == StringType.STRING || (!Domain.isDiscrete(type) && given.column() instanceof DoubleColumn)) {
            return Optional.empty();
        }
        try {
            Expression.Input input = new Expression.Input("value", type);
            ExpressionCompiler.Evaluator comparisons = compiler.evaluator(
                    Stream.of("less", "equals", "greater")
                            .map(name -> compiler.call(name, List.of(input, constant)))
                            .toList(),
                    List.of(input.field()));
            Block guess = compiler.evaluator(List.of(compiler.cast(constant, type)), List.of())
                    .evaluate(new Block(List.of(), 1));
            return prove(Value.of(guess.column(0), 0), comparisons)
                    .or(() -> Domain.end(type, true).flatMap(end -> prove(end, comparisons)))
                    .or(() -> Domain.end(type, false).flatMap(end -> prove(end, comparisons)));
        } catch (PandoException unconvertible) {
            return Optional.empty();
        }
    }

    /** Returns the values that are below the constant, or equal to it if that is asked. */
    Range below(boolean orEqual) {
        return Range.below(value, side == 0 ? orEqual : side < 0);
    }

    Range above(boolean orEqual) {
        return Range.above(value, side == 0 ? orEqual : side > 0);
    }

    private static Optional<Threshold> prove(Value guess, ExpressionCompiler.Evaluator comparisons) {
        int side = guess.isMissing() ? UNORDERED : sideOf(guess, comparisons);
        boolean isProved;
        if (side == UNORDERED) {
            isProved = false;
        } else if (Domain.isDiscrete(guess.column().type())) {
            isProved = (side < 0
                            || Domain.neighbour(guess, false)
                                    .map(next -> sideOf(next, comparisons) == -1)
                                    .orElse(true))
                    && (side > 0
                            || Domain.neighbour(guess, true)
                                    .map(next -> sideOf(next, comparisons) == 1)
                                    .orElse(true));
        } else {
            isProved = side == 0;
        }
        return isProved ? Optional.of(new Threshold(guess, side)) : Optional.empty();
    }

    private static int sideOf(Value value, ExpressionCompiler.Evaluator comparisons) {
        Block answers =
                comparisons.evaluate(Block.of(value.toColumn(value.column().type())));
        for (int position = 0; position < answers.columnCount(); position++) {
            Value answer = Value.of(answers.column(position), 0);
            if (answer.column() instanceof LongColumn longs && longs.values()[answer.row()] != 0) {
                return position - 1;
            }
        }
        return UNORDERED;
    }
}
