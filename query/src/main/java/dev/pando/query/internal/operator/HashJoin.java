package dev.pando.query.internal.operator;

import dev.pando.core.column.Block;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.type.Field;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Holds the right side in memory, and looks up the left side's rows in it on all threads.
 *
 * @param residual the conditions that are no equality of keys, if there are any
 */
record HashJoin(
        Side left, Side right, ExpressionCompiler.@Nullable RowFilter residual, JoinLayout layout, Workspace workspace)
        implements Operator {

    private static final int INDEX_BYTES_PER_ROW = 48;

    /** An input, and what computes its keys. */
    record Side(Operator rows, ExpressionCompiler.Evaluator keys) {}

    /**
     * The right side, which all threads share.
     *
     * @param output the columns of the result, with one more row: the defaults that an unmatched left row gets
     */
    record Built(JoinIndex index, Block output, Block condition) {
        int defaultRow() {
            return index.rowCount();
        }
    }

    @Override
    public List<BlockReader> readers(int limit) {
        MatchRules rules = MatchRules.of(layout.plan.kind(), layout.plan.strictness());
        Built built = build();
        List<BlockReader> inputs = left.rows().readers(rules.oncePerRight() ? 1 : limit);
        AtomicInteger probing = new AtomicInteger(inputs.size());
        return inputs.stream()
                .map(input -> {
                    BlockReader matches = input.flatMap(block -> new JoinProbe(this, built, rules, block));
                    // Only the reader that ends last knows which right rows no left row matched.
                    BlockReader rest = BlockReader.of(List.of(built.output()))
                            .flatMap(rows ->
                                    probing.decrementAndGet() == 0 ? unmatched(rows, built.index()) : () -> null);
                    return rules.keepsUnmatchedRight() ? BlockReader.chain(List.of(matches, rest)) : matches;
                })
                .toList();
    }

    private Built build() {
        List<Field> fields = layout.plan.right().fields();
        Block rows = workspace.collect(right.rows(), fields);
        workspace.reserve().resize(rows.flatByteSize() + (long) INDEX_BYTES_PER_ROW * rows.rowCount());
        Block output = Block.concatenate(
                List.of(layout.rightOutput.apply(rows), layout.rightOutput.apply(Blocks.defaults(fields, 1))));
        return new Built(new JoinIndex(right.keys().evaluate(rows)), output, layout.rightCondition.apply(rows));
    }

    private BlockReader unmatched(Block rightRows, JoinIndex index) {
        return BlockReader.ofRanges(index.rowCount(), (from, to) -> {
            int[] rows = IntStream.range(from, to)
                    .filter(row -> !index.isMatched(row))
                    .toArray();
            return Blocks.beside(
                    Blocks.defaults(layout.leftOutputFields, rows.length), rightRows.take(rows, rows.length));
        });
    }
}
