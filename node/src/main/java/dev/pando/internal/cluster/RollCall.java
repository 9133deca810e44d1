package dev.pando.internal.cluster;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.execution.Workers;
import dev.pando.core.internal.seam.Deadline;
import dev.pando.core.internal.seam.Registration;
import dev.pando.core.internal.seam.Seams;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Gathers a task's results for its initiator, by asking the hosts. So one append records them all, and the initiator
 * can tell why a host is late. The result of a host that cannot be asked comes through the log.
 */
record RollCall(Seams seams, Supplier<TaskLog> log) {
    private static final String ROUTE = "cluster/result";
    private static final Envelope MESSAGE = new Envelope("PROL", 1);

    /** The longest that one question is held, and so that a cancellation waits. */
    private static final Duration ROUND = Duration.ofSeconds(1);

    /** What a host is given to answer in, beyond the time for which it may hold the question. */
    private static final Duration REPLY_GRACE = Duration.ofSeconds(2);

    /** Starts answering the questions of other nodes. */
    Registration serve() {
        return seams.transport().serve(ROUTE, (request, reply) -> {
            ByteReader in = MESSAGE.open(request, "A question from another node");
            Optional<HostResult> result = answer(
                    Hash128.read(in),
                    Hash128.read(in),
                    Address.parse(in.readString()),
                    Duration.ofMillis(in.readVarLong()));
            reply.write(MESSAGE.seal(out -> out.writeOptional(result, known -> known.write(out))));
        });
    }

    List<HostReport> gather(ClusterTask task, TaskLog current, Dispatcher.Patience patience) {
        Deadline deadline = seams.clock().deadline(patience.timeout());
        List<HostReport> reports = new Workers(seams.scheduler(), task.hosts().size())
                .map(task.hosts(), host -> await(task.id(), host, current, patience, deadline));
        List<HostReport> news = current.board().find(task.id()).stream()
                .flatMap(queued -> reports.stream()
                        .filter(report -> report.result().isPresent() && queued.waitsFor(report.host())))
                .toList();
        current.client()
                .submitAll(news.stream()
                        .map(report -> TaskItems.results(
                                report.host(), Map.of(task.id(), report.result().orElseThrow())))
                        .toList());
        current.board()
                .awaitRecorded(
                        task.id(),
                        news.stream().map(HostReport::host).toList(),
                        seams.clock().deadline(roundBefore(deadline)));
        return reports;
    }

    private HostReport await(
            Hash128 id, Address host, TaskLog current, Dispatcher.Patience patience, Deadline deadline) {
        HostReport report;
        do {
            patience.control().check();
            Deadline round = seams.clock().deadline(roundBefore(deadline));
            try {
                report = ask(current, id, host, round)
                        .map(result -> HostReport.finished(host, result))
                        .orElseGet(() -> HostReport.busy(host));
            } catch (PandoException e) {
                boolean isWorthWaiting =
                        patience.waitsForAbsentHosts() && e.code() != ErrorCode.INCONSISTENT_CLUSTER_DEFINITION;
                report = current.board()
                        .awaitResult(
                                id, host, isWorthWaiting ? round : seams.clock().deadline(Duration.ZERO))
                        .map(result -> HostReport.finished(host, result))
                        .orElseGet(() -> HostReport.absent(host, e.reason()));
                if (!isWorthWaiting) {
                    return report;
                }
            }
        } while (report.result().isEmpty()
                && !deadline.hasPassed()
                && !current.client().isStopped());
        return report;
    }

    private Optional<HostResult> ask(TaskLog current, Hash128 id, Address host, Deadline round) {
        if (isSelf(host)) {
            return current.board().awaitResult(id, host, round);
        }
        Duration hold = round.remaining();
        byte[] request = MESSAGE.seal(out -> {
            current.incarnation().write(out);
            id.write(out);
            out.writeString(host.toString());
            out.writeVarLong(hold.toMillis() + 1);
        });
        try (InputStream reply = seams.transport().call(host, ROUTE, request, hold.plus(REPLY_GRACE))) {
            ByteReader in = MESSAGE.open(reply.readAllBytes(), "The reply of " + host);
            return in.readOptional(() -> HostResult.read(in));
        } catch (IOException e) {
            throw new PandoException(
                    ErrorCode.NETWORK_ERROR, "The reply of %s was cut short: %s".formatted(host, e), e);
        }
    }

    private Optional<HostResult> answer(Hash128 incarnation, Hash128 id, Address name, Duration hold) {
        if (!isSelf(name)) {
            throw new PandoException(
                    ErrorCode.INCONSISTENT_CLUSTER_DEFINITION,
                    "The node there calls itself %s, so it does not take the statements for %s"
                            .formatted(seams.transport().localAddress().orElseThrow(), name));
        }
        TaskLog current = log.get();
        Optional<HostResult> result =
                current.board().awaitResult(id, name, seams.clock().deadline(hold));
        if (result.isEmpty() && !current.incarnation().equals(incarnation)) {
            // It may be about to find that ZooKeeper has lost its log, so it is not given up on.
            throw new PandoException(
                    ErrorCode.KEEPER_EXCEPTION,
                    "It follows another log: compare its zookeeper and distributed_ddl.path with this node's");
        }
        if (result.isEmpty()) {
            current.client().problem().ifPresent(problem -> {
                throw problem;
            });
        }
        return result;
    }

    private boolean isSelf(Address host) {
        return seams.transport().localAddress().filter(host::isSameAs).isPresent();
    }

    private static Duration roundBefore(Deadline deadline) {
        Duration remaining = deadline.remaining();
        return remaining.compareTo(ROUND) < 0 ? remaining : ROUND;
    }
}
