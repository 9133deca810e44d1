package dev.pando.distributed.internal.read;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.failure.Failures;
import dev.pando.core.internal.storage.ShardedRelation;
import dev.pando.distributed.internal.wire.Peers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** One shard's share of a query. A replica that is stale, or fails before its first block, is replaced by another. */
record ShardCall(
        Peers peers,
        ReplicaOrder order,
        ClusterReader.Source source,
        ShardedRelation.Scatter request,
        QueryContext context) {
    private static final Set<ErrorCode> UNAVAILABLE = Set.of(
            ErrorCode.ALL_CONNECTION_TRIES_FAILED,
            ErrorCode.NETWORK_ERROR,
            ErrorCode.SOCKET_TIMEOUT,
            ErrorCode.ABORTED,
            ErrorCode.UNKNOWN_DATABASE,
            ErrorCode.UNKNOWN_TABLE,
            ErrorCode.TABLE_IS_DROPPED);

    /** Errors of a replica that is there. Another may do better, but the shard is never left out for them. */
    private static final Set<ErrorCode> IMPAIRED = Set.of(
            ErrorCode.NO_SUCH_DATA_PART,
            ErrorCode.CHECKSUM_DOESNT_MATCH,
            ErrorCode.CORRUPTED_DATA,
            ErrorCode.FILE_DOESNT_EXIST,
            ErrorCode.TABLE_IS_READ_ONLY,
            ErrorCode.REPLICA_IS_NOT_IN_QUORUM);

    private record Stale(Address replica, Duration delay) {}

    ShardAnswer askAny(List<Address> replicas) {
        Duration limit = context.get(ReadSettings.MAX_REPLICA_DELAY);
        List<PandoException> failures = new ArrayList<>();
        List<Stale> stale = new ArrayList<>();
        try {
            List<Stale> owedLeastFirst = replicas.stream()
                    .map(replica -> new Stale(replica, source.backlog().apply(replica)))
                    .sorted(Comparator.comparing(Stale::delay))
                    .toList();
            for (Stale owed : owedLeastFirst) {
                if (!limit.isZero() && owed.delay().compareTo(limit) >= 0) {
                    stale.add(owed);
                    continue;
                }
                Optional<ShardAnswer> answer = ask(owed.replica(), limit, stale, failures);
                if (answer.isPresent()) {
                    return answer.get();
                }
            }
            ShardAnswer last = stale.isEmpty() ? refusal(failures) : askFreshest(stale, failures);
            return last instanceof ShardAnswer.Unavailable unavailable && lacksAnotherTable(replicas, failures)
                    ? new ShardAnswer.Failed(unavailable.reason())
                    : last;
        } catch (RuntimeException | OutOfMemoryError e) {
            return new ShardAnswer.Failed(Failures.asError(e));
        }
    }

    static PandoException noReplica(List<PandoException> failures) {
        ErrorCode first = failures.get(0).code();
        boolean isTheSame = failures.stream().allMatch(failure -> failure.code() == first);
        return new PandoException(
                isTheSame && (isUnknownTable(first) || IMPAIRED.contains(first))
                        ? first
                        : ErrorCode.ALL_CONNECTION_TRIES_FAILED,
                "No replica can answer. "
                        + failures.stream().map(PandoException::reason).collect(Collectors.joining("; ")));
    }

    private ShardAnswer askFreshest(List<Stale> stale, List<PandoException> failures) {
        if (!context.get(ReadSettings.FALLBACK_TO_STALE)) {
            throw new PandoException(
                    ErrorCode.ALL_REPLICAS_ARE_STALE,
                    "The replicas %s of %s are behind by max_replica_delay_for_distributed_queries or more, and no other answers"
                            .formatted(stale.stream().map(Stale::replica).toList(), source.table()));
        }
        return stale.stream()
                .sorted(Comparator.comparing(Stale::delay))
                .flatMap(late -> ask(late.replica(), Duration.ZERO, new ArrayList<>(), failures).stream())
                .findFirst()
                .orElseGet(() -> refusal(failures));
    }

    /** A shard that lacks only a joined table or a subquery's has rows of its own, so it must not be left out. */
    private boolean lacksAnotherTable(List<Address> replicas, List<PandoException> failures) {
        return context.get(ReadSettings.SKIP_UNAVAILABLE_SHARDS)
                && failures.stream().anyMatch(failure -> isUnknownTable(failure.code()))
                && replicas.stream().anyMatch(this::hasTable);
    }

    private boolean hasTable(Address replica) {
        try {
            peers.describe(replica, source.table(), context);
            return true;
        } catch (PandoException e) {
            return !UNAVAILABLE.contains(e.code());
        }
    }

    private static boolean isUnknownTable(ErrorCode code) {
        return code == ErrorCode.UNKNOWN_TABLE || code == ErrorCode.UNKNOWN_DATABASE;
    }

    private static ShardAnswer refusal(List<PandoException> failures) {
        return failures.stream().allMatch(failure -> UNAVAILABLE.contains(failure.code()))
                ? new ShardAnswer.Unavailable(noReplica(failures))
                : new ShardAnswer.Failed(noReplica(failures));
    }

    /** Returns a replica's rows, or adds it to one of the lists. */
    private Optional<ShardAnswer> ask(
            Address replica, Duration delayLimit, List<Stale> stale, List<PandoException> failures) {
        context.checkNotCancelled();
        BlockStream stream = null;
        try {
            Peers.Reply reply = peers.query(
                    replica,
                    new Peers.Query(source.table(), delayLimit, request.shardQuery()),
                    request.fields(),
                    context);
            stream = reply.rows().orElse(null);
            if (stream == null) {
                stale.add(new Stale(replica, reply.delay()));
                return Optional.empty();
            }
            return Optional.of(new ShardAnswer.Rows(replica, stream, Optional.ofNullable(stream.next())));
        } catch (RuntimeException | OutOfMemoryError e) {
            if (stream != null) {
                stream.close();
            }
            PandoException failure = Failures.asError(e).withContext("On " + replica);
            if (!UNAVAILABLE.contains(failure.code()) && !IMPAIRED.contains(failure.code())) {
                throw failure;
            }
            order.onFailure(replica);
            failures.add(failure);
            return Optional.empty();
        }
    }
}
