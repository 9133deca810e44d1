package dev.pando.query.internal.operator;

import dev.pando.core.column.Block;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.execution.Workers;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** A step of a running query. */
interface Operator {
    /**
     * Does the work that must come before the first row, and returns from 1 to {@code limit} readers. It is called
     * once, on the thread that reads the query's result.
     */
    List<BlockReader> readers(int limit);

    /** Returns the only reader, whose order is the same each time. */
    default BlockReader reader() {
        return readers(1).get(0);
    }

    default Operator mapReaders(UnaryOperator<BlockReader> mapper) {
        return limit -> readers(limit).stream().map(mapper).toList();
    }

    /** Applies a function that any number of threads may call at once. */
    default Operator map(UnaryOperator<Block> mapper) {
        return mapReaders(reader -> reader.map(mapper));
    }

    /** Returns an operator whose rows cannot be shared out. */
    static Operator sequential(Supplier<BlockReader> reader) {
        return limit -> List.of(reader.get());
    }

    /** Gives each thread a reader and a state to add its blocks to, and returns the states once all are done. */
    default <S> List<S> drain(QueryContext context, Supplier<S> newState, BiConsumer<S, Block> add) {
        Workers workers = context.workers();
        AtomicBoolean failed = new AtomicBoolean();
        return workers.map(readers(workers.threads()), reader -> {
            S state = newState.get();
            try {
                for (Block block = reader.next(); block != null && !failed.get(); block = reader.next()) {
                    context.checkNotCancelled();
                    if (block.rowCount() > 0) {
                        add.accept(state, block);
                    }
                }
            } catch (RuntimeException | Error e) {
                failed.set(true);
                throw e;
            }
            return state;
        });
    }
}
