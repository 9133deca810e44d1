package dev.pando.query.internal.operator;

import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.storage.Scan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** The scans of one execution and their readers, so that no operator has anything to close. */
final class OpenScans implements AutoCloseable {
    /** The newest is first, which puts each reader before its scan. */
    private final Deque<Runnable> closers = new ArrayDeque<>();

    Operator add(Scan scan, QueryContext context) {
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
