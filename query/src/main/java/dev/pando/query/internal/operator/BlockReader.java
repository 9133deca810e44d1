package dev.pando.query.internal.operator;

import dev.pando.core.column.Block;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One thread's share of an operator's rows. */
interface BlockReader {
    /** Returns the next block, which may have no rows, or null at the end. It is not called after that. */
    @Nullable
    Block next();

    default BlockReader map(UnaryOperator<Block> mapper) {
        return () -> {
            Block block = next();
            return block == null ? null : mapper.apply(block);
        };
    }

    /** Turns each block into any number of blocks. */
    default BlockReader flatMap(Function<Block, BlockReader> mapper) {
        BlockReader input = this;
        return new BlockReader() {
            private BlockReader current = () -> null;

            @Override
            public @Nullable Block next() {
                Block block = current.next();
                while (block == null) {
                    Block source = input.next();
                    if (source == null) {
                        return null;
                    }
                    current = mapper.apply(source);
                    block = current.next();
                }
                return block;
            }
        };
    }

    static BlockReader of(List<Block> blocks) {
        Iterator<Block> remaining = blocks.iterator();
        return () -> remaining.hasNext() ? remaining.next() : null;
    }

    /** Reads each of the readers to its end, in turn. */
    static BlockReader chain(List<BlockReader> readers) {
        Deque<BlockReader> remaining = new ArrayDeque<>(readers);
        return () -> {
            for (; !remaining.isEmpty(); remaining.removeFirst()) {
                Block block = remaining.getFirst().next();
                if (block != null) {
                    return block;
                }
            }
            return null;
        };
    }

    /** Reads {@code rowCount} rows in blocks of a bounded size, each of which is made when it is asked for. */
    static BlockReader ofRanges(int rowCount, RangeSource source) {
        return new BlockReader() {
            private int position;

            @Override
            public @Nullable Block next() {
                int from = position;
                position += Math.min(Blocks.MAX_ROWS, rowCount - from);
                return from == position ? null : source.rows(from, position);
            }
        };
    }

    /** Makes the rows from {@code from} up to, and without, {@code to}. */
    interface RangeSource {
        Block rows(int from, int to);
    }
}
