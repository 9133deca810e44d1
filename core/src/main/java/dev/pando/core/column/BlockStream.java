package dev.pando.core.column;

import dev.pando.core.type.Field;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Blocks that are produced as they are asked for, by one thread at a time. Closing it early stops the work. */
public interface BlockStream extends AutoCloseable {
    /** Returns the name and type of each column. */
    List<Field> fields();

    /** Returns the next block, which has at least one row, or null at the end. */
    @Nullable
    Block next();

    /** Returns the row that WITH TOTALS adds. It is known once {@link #next} has returned null. */
    default Optional<Block> totals() {
        return Optional.empty();
    }

    @Override
    void close();

    /** Returns a stream of blocks that are at hand. */
    static BlockStream of(List<Field> fields, List<Block> blocks) {
        Iterator<Block> remaining =
                blocks.stream().filter(block -> block.rowCount() > 0).toList().iterator();
        return new BlockStream() {
            @Override
            public List<Field> fields() {
                return fields;
            }

            @Override
            public @Nullable Block next() {
                return remaining.hasNext() ? remaining.next() : null;
            }

            @Override
            public void close() {}
        };
    }

    /** Reads the rest of the stream into one block. */
    default Block readAll() {
        List<Block> blocks = new ArrayList<>();
        for (Block block = next(); block != null; block = next()) {
            blocks.add(block);
        }
        return blocks.isEmpty() ? Block.builder(fields()).build() : Block.concatenate(blocks);
    }
}
