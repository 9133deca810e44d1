package dev.pando.testkit.internal.cluster;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Scheduler;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** The delay and the losses that await one node's requests. */
public final class Mishaps {
    private final Queue<Planned> planned = new ConcurrentLinkedQueue<>();
    private volatile Duration delay = Duration.ZERO;

    /** The kinds of request that a test can single out. */
    public enum Request {
        LOG_APPEND,
        FETCH,
        DELIVERY,
        QUERY
    }

    /** What can become of one. */
    public enum Fate {
        LOST_REQUEST,
        LOST_REPLY,
        LATE_REQUEST
    }

    private record Planned(Request request, Fate fate) {}

    public void plan(Request request, Fate fate) {
        planned.add(new Planned(request, fate));
    }

    public int plannedCount() {
        return planned.size();
    }

    public void setDelay(Duration newDelay) {
        delay = newDelay;
    }

    void clear() {
        planned.clear();
        delay = Duration.ZERO;
    }

    /** Returns a way to send for one life of the node. A request that is still late when that ends is lost. */
    Channel newChannel(Scheduler scheduler, ErrorCode failure) {
        return new Channel(scheduler, failure);
    }

    private Optional<Fate> take(Request request) {
        for (Planned next : List.copyOf(planned)) {
            if (next.request() == request && planned.remove(next)) {
                return Optional.of(next.fate());
            }
        }
        return Optional.empty();
    }

    /** Sends the requests of one seam. */
    final class Channel {
        private final Scheduler scheduler;
        private final ErrorCode failure;
        private final Queue<Late> late = new ConcurrentLinkedQueue<>();

        private record Late(Request request, Runnable arrival) {}

        private Channel(Scheduler scheduler, ErrorCode failure) {
            this.scheduler = scheduler;
            this.failure = failure;
        }

        /** Makes a call, unless it is to fail. Then {@code discard} is given a reply that is lost. */
        <T> T send(Optional<Request> request, Supplier<T> call, Consumer<T> discard) {
            Duration wait = delay;
            if (!wait.isZero()) {
                scheduler.sleep(wait);
            }
            if (request.isEmpty()) {
                return call.get();
            }
            for (Late earlier : List.copyOf(late)) {
                if (earlier.request() == request.get() && late.remove(earlier)) {
                    earlier.arrival().run();
                }
            }
            Optional<Fate> fate = take(request.get());
            if (fate.isEmpty()) {
                return call.get();
            }
            if (fate.get() == Fate.LOST_REPLY) {
                sendUnheard(call, discard);
            } else if (fate.get() == Fate.LATE_REQUEST) {
                late.add(new Late(request.get(), () -> sendUnheard(call, discard)));
            }
            throw new PandoException(failure, "The test gave this %s a %s".formatted(request.get(), fate.get()));
        }
    }

    static <T> void sendUnheard(Supplier<T> call, Consumer<T> discard) {
        try {
            discard.accept(call.get());
        } catch (PandoException refusal) {
            LoggerFactory.getLogger(Mishaps.class).debug("A reply that the test lost was an error", refusal);
        }
    }
}
