package dev.pando.mergetree.internal.combine;

import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.type.Field;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A stream that has nothing to close, and whose steps may come out empty. */
public abstract class RowStream implements BlockStream {
    private final List<Field> fields;

    protected RowStream(List<Field> fields) {
        this.fields = fields;
    }

    /** Returns {@code input} with {@code change}, which keeps the columns, applied to each block. */
    public static BlockStream map(BlockStream input, UnaryOperator<Block> change) {
        return new RowStream(input.fields()) {
            @Override
            protected @Nullable Block step() {
                Block block = input.next();
                return block == null ? null : change.apply(block);
            }
        };
    }

    /** Returns the next rows, which may be none, or null at the end. */
    protected abstract @Nullable Block step();

    @Override
    public final List<Field> fields() {
        return fields;
    }

    @Override
    public final @Nullable Block next() {
        Block block = step();
        while (block != null && block.rowCount() == 0) {
            block = step();
        }
        return block;
    }

    @Override
    public final void close() {}
}
