package dev.pando.replicated.internal.replica;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.seam.Keeper;
import dev.pando.replicated.internal.log.LogClient;
import dev.pando.replicated.internal.log.Submission;
import dev.pando.replicated.internal.state.Outcome;
import dev.pando.replicated.internal.state.Proposal;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts one run's proposals in the log, in pieces if they are too large for an entry. Any thread may use it. */
final class Proposer {
    private static final int FRAGMENT_BYTES = LogClient.MAX_ITEM_BYTES - 4096;
    private static final int MOST_FRAGMENTS = 32;
    private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);

    private final Run run;
    private final LogClient<Outcome> client;

    Proposer(Run run, LogClient<Outcome> client) {
        this.run = run;
        this.client = client;
    }

    /** Fails unless ZooKeeper is connected, or is within {@code insert_keeper_max_retries} growing pauses. */
    void awaitConnection(QueryContext context) {
        Keeper keeper = run.node().keeper();
        Duration pause = FIRST_PAUSE;
        for (long retries = 0; !keeper.isConnected(); retries++) {
            context.checkNotCancelled();
            if (retries == context.get(ReplicaSettings.INSERT_KEEPER_MAX_RETRIES)) {
                throw new PandoException(
                        ErrorCode.TABLE_IS_READ_ONLY,
                        "Nothing was written: There is no connection to ZooKeeper, after insert_keeper_max_retries = "
                                + retries);
            }
            run.runtime()
                    .store()
                    .await(
                            view -> keeper.isConnected(),
                            run.runtime().seams().clock().deadline(pause));
            pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
        }
    }

    /** Returns the outcome of a proposal that took effect. */
    Outcome propose(Proposal.Action action) {
        return submitAll(List.of(action)).get(0).get();
    }

    /** Queues proposals together. Each result waits for one, and throws if it did not take effect. */
    List<Supplier<Outcome>> submitAll(List<? extends Proposal.Action> actions) {
        run.runtime().store().checkOpen();
        List<List<byte[]>> pieces = actions.stream().map(this::encode).toList();
        Iterator<Submission<Outcome>> submitted =
                client.submitAll(pieces.stream().flatMap(List::stream).toList()).iterator();
        return pieces.stream()
                .<Supplier<Outcome>>map(items -> {
                    List<Submission<Outcome>> own =
                            Stream.generate(submitted::next).limit(items.size()).toList();
                    return () -> await(own);
                })
                .toList();
    }

    /** Only the last piece decides. If the wait for it fails, earlier ones may land, and do nothing. */
    private static Outcome await(List<Submission<Outcome>> pieces) {
        Outcome outcome = pieces.get(pieces.size() - 1).await().orThrow();
        if (outcome.proposal().action() instanceof Proposal.Fragment) {
            throw new PandoException(ErrorCode.ABORTED, "Nothing was written: a piece of the change went missing");
        }
        return outcome;
    }

    private List<byte[]> encode(Proposal.Action action) {
        byte[] whole = new Proposal(run.author(), action).encode();
        if (whole.length <= FRAGMENT_BYTES) {
            return List.of(whole);
        }
        int count = (whole.length + FRAGMENT_BYTES - 1) / FRAGMENT_BYTES;
        if (count > MOST_FRAGMENTS) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "The change takes %d bytes, but the log in ZooKeeper takes at most %d"
                            .formatted(whole.length, MOST_FRAGMENTS * FRAGMENT_BYTES));
        }
        return IntStream.range(0, count)
                .mapToObj(number -> new Proposal.Fragment(
                        Arrays.copyOfRange(
                                whole, number * FRAGMENT_BYTES, Math.min(whole.length, (number + 1) * FRAGMENT_BYTES)),
                        number,
                        count))
                .map(fragment -> new Proposal(run.author(), fragment).encode())
                .toList();
    }
}
