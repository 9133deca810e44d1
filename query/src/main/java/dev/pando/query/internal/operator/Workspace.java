package dev.pando.query.internal.operator;

import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.execution.MemoryAccount;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.setting.Setting;
import dev.pando.core.internal.storage.Scan;
import dev.pando.core.type.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.LongPredicate;

/** The scans, memory and files of one execution, so that no operator has anything to close. */
final class Workspace implements AutoCloseable {
    private final QueryContext context;
    private final MemoryAccount memory;

    /** The newest is first, which puts each reader before its scan. */
    private final Deque<Runnable> closers = new ArrayDeque<>();

    private final List<SpillFile> files = new CopyOnWriteArrayList<>();

    Workspace(QueryContext context) {
        this.context = context;
        this.memory = context.control().memory().child(0, "");
        closers.push(memory::release);
        closers.push(() -> files.forEach(SpillFile::delete));
    }

    QueryContext context() {
        return context;
    }

    /** Any thread may call this. */
    MemoryAccount.Reservation reserve() {
        return memory.reserve();
    }

    MemoryAccount memory() {
        return memory;
    }

    /**
     * Returns what tells whether a structure of some size should move to disk: once the query's memory passes a setting, or once the
     * node's is tight and the structure is worth a file.
     */
    LongPredicate spillRule(Setting<Long> threshold) {
        long bytes = context.get(threshold);
        return held -> context.control().scratch().isPresent()
                && ((bytes > 0 && memory.used() > bytes)
                        || (held > SpillFile.LEAST_WORTHWHILE_BYTES
                                && memory.node().isTight()));
    }

    /** Writes blocks to a new file, and returns where each is. Any thread may call this. */
    List<SpillFile.Extent> spill(BlockReader blocks) {
        SpillFile file = new SpillFile(context.control().scratch().orElseThrow());
        files.add(file);
        return file.write(blocks.map(block -> {
            context.checkNotCancelled();
            return block;
        }));
    }

    /** Reads all rows of an operator into one block, in no certain order, and counts it until this closes. */
    Block collect(Operator input, List<Field> fields) {
        List<List<Block>> parts = input.drain(context, ArrayList::new, (blocks, block) -> {
            // Joining the blocks copies them.
            memory.add(2 * block.flatByteSize());
            blocks.add(block);
        });
        List<Block> blocks = parts.stream().flatMap(List::stream).toList();
        Block all = Blocks.concatenate(fields, blocks);
        memory.add(-blocks.stream().mapToLong(Block::flatByteSize).sum());
        return all;
    }

    Operator read(Scan scan) {
        closers.push(scan::close);
        return limit -> {
            List<BlockReader> readers = new ArrayList<>();
            for (int count = Math.min(limit, scan.parallelism()); count > 0; count--) {
                BlockStream stream = scan.newReader();
                closers.push(stream::close);
                readers.add(() -> {
                    context.checkNotCancelled();
                    return stream.next();
                });
            }
            return readers;
        };
    }

    @Override
    public void close() {
        RuntimeException failure = null;
        while (!closers.isEmpty()) {
            try {
                closers.pop().run();
            } catch (RuntimeException e) {
                failure = failure == null ? e : failure;
            }
        }
        if (failure != null) {
            throw failure;
        }
    }
}
