package dev.pando.query.internal.operator;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.type.Field;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Fails a result that grows past {@code max_result_rows}. */
public final class BoundedResult implements BlockStream {
    private final BlockStream result;
    private final long maxRows;
    private long rowCount;

    /** A {@code maxRows} of 0 is no bound. */
    public BoundedResult(BlockStream result, long maxRows) {
        this.result = result;
        this.maxRows = maxRows;
    }

    @Override
    public List<Field> fields() {
        return result.fields();
    }

    @Override
    public @Nullable Block next() {
        Block block = result.next();
        rowCount += block == null ? 0 : block.rowCount();
        if (maxRows > 0 && rowCount > maxRows) {
            close();
            throw new PandoException(
                    ErrorCode.TOO_MANY_ROWS_OR_BYTES,
                    "The result has at least %d rows (max_result_rows = %d)".formatted(rowCount, maxRows));
        }
        return block;
    }

    @Override
    public Optional<Block> totals() {
        return result.totals();
    }

    @Override
    public void close() {
        result.close();
    }
}
