package dev.pando.core.internal.execution;

import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Clock;
import dev.pando.core.internal.seam.Deadline;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.seam.Scheduler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Lets small inserts that arrive while one is being committed go together: the first of them to wake commits all.
 *
 * <p>Busy writers would so take turns in two groups, and each would wait through two commits. So the next commit waits
 * for those that the last has just released, though for no longer than that one took. A lone writer never waits.
 *
 * @param <T> an insert
 * @param <R> what comes of one
 */
public final class Carpool<T, R> {
    private static final Duration LONGEST_WAIT_FOR_COMPANY = Duration.ofMillis(10);

    private final Monitor monitor;
    private final Clock clock;
    private final Driver<T, R> driver;
    private final List<Seat<T, R>> waiting = new ArrayList<>();
    private boolean isUnderWay;

    /** How many inserts the next commit waits for, and until when. */
    private int expected;

    private Deadline departure;

    /** Commits inserts together. */
    public interface Driver<T, R> {
        /** Returns an outcome for each insert. What it throws, they all do. */
        List<R> commit(List<T> inserts);
    }

    private static final class Seat<T, R> {
        private final T insert;
        private @Nullable Supplier<R> result;

        private Seat(T insert) {
            this.insert = insert;
        }
    }

    public Carpool(Scheduler scheduler, Clock clock, Driver<T, R> driver) {
        this.monitor = scheduler.newMonitor();
        this.clock = clock;
        this.departure = clock.deadline(Duration.ZERO);
        this.driver = driver;
    }

    public R commit(T insert) {
        Seat<T, R> own = new Seat<>(insert);
        List<Seat<T, R>> seats = monitor.call(() -> {
            waiting.add(own);
            awaitTurn(own);
            if (own.result != null) {
                return List.of();
            }
            isUnderWay = true;
            List<Seat<T, R>> taken = List.copyOf(waiting);
            waiting.clear();
            return taken;
        });
        if (!seats.isEmpty()) {
            drive(seats);
        }
        return requireNonNull(own.result).get();
    }

    private void awaitTurn(Seat<T, R> own) {
        try {
            while (own.result == null && (isUnderWay || (waiting.size() < expected && !departure.hasPassed()))) {
                monitor.await(isUnderWay ? Duration.ofDays(1) : departure.remaining());
            }
        } catch (PandoException interruption) {
            throw waiting.remove(own)
                    ? interruption
                    : new PandoException(
                            ErrorCode.UNKNOWN_STATUS_OF_INSERT,
                            "The wait for the commit was interrupted",
                            interruption);
        }
    }

    private void drive(List<Seat<T, R>> seats) {
        long start = clock.nanoTime();
        IntFunction<R> results;
        try {
            results = driver.commit(seats.stream().map(seat -> seat.insert).toList())::get;
        } catch (RuntimeException | Error e) {
            // Nothing but Pando's own errors says whether the change was committed.
            PandoException failure = e instanceof PandoException known
                    ? known
                    : new PandoException(ErrorCode.UNKNOWN_STATUS_OF_INSERT, e.toString(), e);
            results = seat -> {
                throw failure;
            };
        }
        IntFunction<R> settled = results;
        monitor.update(() -> {
            IntStream.range(0, seats.size()).forEach(seat -> seats.get(seat).result = () -> settled.apply(seat));
            isUnderWay = false;
            expected = seats.size() + waiting.size();
            departure = clock.deadline(
                    Duration.ofNanos(Math.min(clock.nanoTime() - start, LONGEST_WAIT_FOR_COMPANY.toNanos())));
        });
    }
}
