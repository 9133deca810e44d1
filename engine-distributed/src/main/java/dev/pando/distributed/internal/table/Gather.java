package dev.pando.distributed.internal.table;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.seam.Scheduler;
import dev.pando.core.internal.storage.Scan;
import dev.pando.core.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads one replica of each shard. All shards start at once. A replica that fails before its first block is replaced by
 * another; after that the query fails, since part of an answer has been used.
 */
final class Gather implements Scan {
    /** Errors that are about one replica, so that another may do better. */
    private static final Set<ErrorCode> REPLICA_ERRORS = Set.of(
            ErrorCode.ALL_CONNECTION_TRIES_FAILED,
            ErrorCode.NETWORK_ERROR,
            ErrorCode.SOCKET_TIMEOUT,
            ErrorCode.UNKNOWN_DATABASE,
            ErrorCode.UNKNOWN_TABLE,
            ErrorCode.TABLE_IS_DROPPED,
            ErrorCode.NO_SUCH_DATA_PART);

    private final List<Field> fields;
    private final List<Scheduler.Task<Answer>> answers;
    private final AtomicInteger nextShard = new AtomicInteger();

    /** A shard's stream with its first block, or why there is none. */
    private record Answer(
            @Nullable BlockStream stream,
            @Nullable Block first,
            @Nullable PandoException failure) {}

    /** Takes each shard's replicas in the order to try them, and the way to start the query on one. */
    Gather(List<List<Address>> shards, List<Field> fields, Function<Address, BlockStream> query, Scheduler scheduler) {
        this.fields = fields;
        this.answers = shards.stream()
                .map(replicas -> scheduler.start("ask shard", () -> ask(replicas, query)))
                .toList();
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public int parallelism() {
        return answers.size();
    }

    @Override
    public BlockStream newReader() {
        return new Reader();
    }

    @Override
    public void close() {
        for (Scheduler.Task<Answer> answer : answers) {
            BlockStream stream = answer.join().stream();
            if (stream != null) {
                stream.close();
            }
        }
    }

    private static Answer ask(List<Address> replicas, Function<Address, BlockStream> query) {
        List<PandoException> failures = new ArrayList<>();
        for (Address replica : replicas) {
            BlockStream stream = null;
            try {
                stream = query.apply(replica);
                return new Answer(stream, stream.next(), null);
            } catch (RuntimeException | OutOfMemoryError e) {
                if (stream != null) {
                    stream.close();
                }
                PandoException failure = PandoException.from(e).withContext("On " + replica);
                if (!REPLICA_ERRORS.contains(failure.code())) {
                    return new Answer(null, null, failure);
                }
                failures.add(failure);
            }
        }
        ErrorCode code = failures.stream().allMatch(failure -> failure.code() == ErrorCode.UNKNOWN_TABLE)
                ? ErrorCode.UNKNOWN_TABLE
                : ErrorCode.ALL_CONNECTION_TRIES_FAILED;
        return new Answer(
                null,
                null,
                new PandoException(
                        code,
                        "No replica of a shard can answer. "
                                + failures.stream().map(PandoException::reason).collect(Collectors.joining("; "))));
    }

    private final class Reader implements BlockStream {
        private @Nullable BlockStream current;

        @Override
        public List<Field> fields() {
            return fields;
        }

        @Override
        public @Nullable Block next() {
            Block block = current == null ? null : current.next();
            while (block == null) {
                current = null;
                int shard = nextShard.getAndUpdate(next -> Math.min(answers.size(), next + 1));
                if (shard == answers.size()) {
                    return null;
                }
                Answer answer = answers.get(shard).join();
                if (answer.failure() != null) {
                    throw answer.failure();
                }
                current = answer.stream();
                block = answer.first();
            }
            return block;
        }

        @Override
        public void close() {}
    }
}
