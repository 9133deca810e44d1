package dev.pando.query.internal.operator;

import dev.pando.core.column.Block;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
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
        return chain(() -> {
            Block source = next();
            return source == null ? null : mapper.apply(source);
        });
    }

    static BlockReader of(List<Block> blocks) {
        return of(blocks, block -> block);
    }

    /** Makes each block when it is asked for. */
    static <T> BlockReader of(List<T> sources, Function<T, Block> block) {
        Iterator<T> remaining = sources.iterator();
        return () -> remaining.hasNext() ? block.apply(remaining.next()) : null;
    }

    /** Reads each of the readers to its end, in turn. */
    static BlockReader chain(List<BlockReader> readers) {
        Deque<BlockReader> remaining = new ArrayDeque<>(readers);
        return chain(remaining::poll);
    }

    /** Reads each of the readers that a supplier gives to its end, until it gives null. */
    static BlockReader chain(Supplier<@Nullable BlockReader> readers) {
        return new BlockReader() {
            private @Nullable BlockReader current = () -> null;

            @Override
            public @Nullable Block next() {
                for (; current != null; current = readers.get()) {
                    Block block = current.next();
                    if (block != null) {
                        return block;
                    }
                }
                return null;
            }
        };
    }

    /** Reads {@code rowCount} rows in blocks of a bounded size, each of which is made when it is asked for. */
    static BlockReader ofRanges(int rowCount, RangeSource source) {
        return ofRanges(rowCount, Blocks.MAX_ROWS, source);
    }

    static BlockReader ofRanges(int rowCount, int blockRows, RangeSource source) {
        return new BlockReader() {
            private int position;

            @Override
            public @Nullable Block next() {
                int from = position;
                position += Math.min(blockRows, rowCount - from);
                return from == position ? null : source.rows(from, position);
            }
        };
    }

    /** Makes the rows from {@code from} up to, and without, {@code to}. */
    interface RangeSource {
        Block rows(int from, int to);
    }
}
