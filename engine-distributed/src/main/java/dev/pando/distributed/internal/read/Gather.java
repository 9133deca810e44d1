package dev.pando.distributed.internal.read;

import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.seam.Scheduler;
import dev.pando.core.internal.storage.Scan;
import dev.pando.core.type.Field;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The answers of some shards, which all start at once. Once one has given a block, its failure is the query's. */
final class Gather implements Scan {
    private static final Logger LOG = LoggerFactory.getLogger(Gather.class);

    private final List<Field> fields;
    private final QueryContext context;
    private final List<Scheduler.Task<ShardAnswer>> answers;
    private final AtomicInteger nextShard = new AtomicInteger();
    private final AtomicInteger skipped = new AtomicInteger();

    /** Takes a context that only these calls run under, since closing cancels it. */
    Gather(List<Supplier<ShardAnswer>> calls, List<Field> fields, QueryContext context) {
        this.fields = fields;
        this.context = context;
        this.answers = calls.stream()
                .map(call -> context.scheduler().start("ask shard", call))
                .toList();
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public int parallelism() {
        return Math.max(1, answers.size());
    }

    @Override
    public BlockStream newReader() {
        return new Reader();
    }

    @Override
    public void close() {
        context.control().cancel();
        for (Scheduler.Task<ShardAnswer> answer : answers) {
            if (answer.join() instanceof ShardAnswer.Rows rows) {
                rows.stream().close();
            }
        }
    }

    /** Returns the rows of the next shard that has answered, or null after the last. */
    private ShardAnswer.@Nullable Rows takeShard() {
        while (true) {
            int shard = nextShard.getAndUpdate(next -> Math.min(answers.size(), next + 1));
            ShardAnswer answer =
                    shard == answers.size() ? null : answers.get(shard).join();
            if (answer instanceof ShardAnswer.Failed failed) {
                throw failed.reason();
            }
            if (!(answer instanceof ShardAnswer.Unavailable unavailable)) {
                return (ShardAnswer.Rows) answer;
            }
            if (!context.get(ReadSettings.SKIP_UNAVAILABLE_SHARDS) || skipped.incrementAndGet() == answers.size()) {
                throw unavailable.reason();
            }
            LOG.warn("A query leaves out a shard: {}", unavailable.reason().reason());
        }
    }

    private final class Reader implements BlockStream {
        private ShardAnswer.@Nullable Rows current;

        @Override
        public List<Field> fields() {
            return fields;
        }

        @Override
        public @Nullable Block next() {
            Block block = current == null ? null : next(current);
            while (block == null) {
                current = takeShard();
                if (current == null) {
                    return null;
                }
                block = current.first().orElse(null);
            }
            return block;
        }

        private @Nullable Block next(ShardAnswer.Rows rows) {
            try {
                return rows.stream().next();
            } catch (PandoException e) {
                throw e.withContext("On " + rows.replica());
            }
        }

        @Override
        public void close() {}
    }
}
