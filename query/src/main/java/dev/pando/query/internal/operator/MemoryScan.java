package dev.pando.query.internal.operator;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.internal.storage.Scan;
import dev.pando.core.internal.storage.ScanRequest;
import dev.pando.core.type.Field;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Answers a {@link ScanRequest} from blocks that are at hand or are made on demand. */
public final class MemoryScan implements Scan {
    private final ScanRequest request;
    private final long blockCount;
    private final LongFunction<Block> blocks;
    private final Optional<ExpressionCompiler.RowFilter> filter;
    private final UnaryOperator<Block> picker;
    private final AtomicLong nextBlock = new AtomicLong();

    MemoryScan(List<Field> fields, long blockCount, LongFunction<Block> blocks, ScanRequest request) {
        if (request.sample().isPresent()) {
            throw new PandoException(
                    ErrorCode.SAMPLING_NOT_SUPPORTED, "This table has no sampling key, which SAMPLE needs");
        }
        this.request = request;
        this.blockCount = blockCount;
        this.blocks = blocks;
        this.filter = request.filter().map(condition -> request.compiler().filter(condition, fields));
        this.picker = Blocks.picker(
                fields, request.columns().stream().map(Field::name).toList());
    }

    /** Returns the requested columns of the selected rows of {@code blocks}, whose columns are {@code fields}. */
    public static Scan of(List<Field> fields, List<Block> blocks, ScanRequest request) {
        List<Block> snapshot = List.copyOf(blocks);
        return new MemoryScan(fields, snapshot.size(), index -> snapshot.get((int) index), request);
    }

    @Override
    public List<Field> fields() {
        return request.columns();
    }

    /** One reader keeps the rows in order, which is what users of {@code numbers} count on. */
    @Override
    public int parallelism() {
        return 1;
    }

    @Override
    public BlockStream newReader() {
        return new BlockStream() {
            @Override
            public List<Field> fields() {
                return request.columns();
            }

            @Override
            public @Nullable Block next() {
                for (long index = nextBlock.getAndIncrement();
                        index < blockCount;
                        index = nextBlock.getAndIncrement()) {
                    request.context().checkNotCancelled();
                    Block block = blocks.apply(index);
                    request.context().control().progress().add(block.rowCount(), block.byteSize());
                    Block selected = select(block);
                    if (selected.rowCount() > 0) {
                        return selected;
                    }
                }
                return null;
            }

            @Override
            public void close() {}
        };
    }

    private Block select(Block block) {
        if (filter.isEmpty() || block.rowCount() == 0) {
            return picker.apply(block);
        }
        int[] rows = new int[block.rowCount()];
        return Blocks.keep(picker.apply(block), rows, filter.get().select(block, rows));
    }

    @Override
    public void close() {}
}
