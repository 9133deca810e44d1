package dev.pando.core.internal.storage;

import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.type.Field;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Rows that several threads can read at once. Each takes a reader, and the readers share the blocks out among
 * themselves as they ask. A lone reader gets every block, in an order that is the same each time.
 */
public interface Scan extends AutoCloseable {
    List<Field> fields();

    /** Returns how many readers there is work for: at least 1. */
    int parallelism();

    /** Returns a reader for one thread. Any thread may call this. */
    BlockStream newReader();

    /** Lets go of the snapshot. The readers are closed first. */
    @Override
    void close();

    /** Returns this scan, with {@code action} run when it is closed, and its readers' failures put through {@code explain}. */
    default Scan onClose(Runnable action, UnaryOperator<PandoException> explain) {
        Scan scan = this;
        return new Scan() {
            @Override
            public List<Field> fields() {
                return scan.fields();
            }

            @Override
            public int parallelism() {
                return scan.parallelism();
            }

            @Override
            public BlockStream newReader() {
                return guarded(scan.newReader(), () -> {}, explain);
            }

            @Override
            public void close() {
                try {
                    scan.close();
                } finally {
                    action.run();
                }
            }
        };
    }

    /** Returns the only reader, which closes the scan when it is closed. */
    default BlockStream sequential() {
        return guarded(newReader(), this::close, UnaryOperator.identity());
    }

    private static BlockStream guarded(BlockStream reader, Runnable afterClose, UnaryOperator<PandoException> explain) {
        return new BlockStream() {
            @Override
            public List<Field> fields() {
                return reader.fields();
            }

            @Override
            public @Nullable Block next() {
                try {
                    return reader.next();
                } catch (PandoException e) {
                    throw explain.apply(e);
                }
            }

            @Override
            public void close() {
                try {
                    reader.close();
                } finally {
                    afterClose.run();
                }
            }
        };
    }
}
