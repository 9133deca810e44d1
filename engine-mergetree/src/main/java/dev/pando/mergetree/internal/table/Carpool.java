package dev.pando.mergetree.internal.table;

import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.storage.Insert;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Lets small inserts that arrive while one is being committed go together: the first of them to wake commits all. An
 * insert that finds nobody ahead of it does not wait for company.
 *
 * @param <T> an insert
 */
final class Carpool<T> {
    private final Monitor monitor;
    private final Driver<T> driver;
    private final List<Seat<T>> waiting = new ArrayList<>();
    private boolean isUnderWay;

    /** Commits inserts together. */
    interface Driver<T> {
        /** Returns an outcome for each insert, or nothing for one that must go by itself. What it throws, they all do. */
        List<Optional<Insert.Outcome>> commit(List<T> inserts);
    }

    private static final class Seat<T> {
        private final T insert;
        private @Nullable Supplier<Optional<Insert.Outcome>> result;

        private Seat(T insert) {
            this.insert = insert;
        }
    }

    Carpool(Monitor monitor, Driver<T> driver) {
        this.monitor = monitor;
        this.driver = driver;
    }

    Optional<Insert.Outcome> commit(T insert) {
        Seat<T> own = new Seat<>(insert);
        List<Seat<T>> seats = monitor.call(() -> {
            waiting.add(own);
            awaitTurn(own);
            if (own.result != null) {
                return List.of();
            }
            isUnderWay = true;
            List<Seat<T>> taken = List.copyOf(waiting);
            waiting.clear();
            return taken;
        });
        if (!seats.isEmpty()) {
            drive(seats);
        }
        return requireNonNull(own.result).get();
    }

    private void awaitTurn(Seat<T> own) {
        try {
            monitor.awaitUntil(() -> own.result != null || !isUnderWay);
        } catch (PandoException interruption) {
            throw waiting.remove(own)
                    ? interruption
                    : new PandoException(
                            ErrorCode.UNKNOWN_STATUS_OF_INSERT,
                            "The wait for the commit was interrupted",
                            interruption);
        }
    }

    private void drive(List<Seat<T>> seats) {
        IntFunction<Optional<Insert.Outcome>> results;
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
        IntFunction<Optional<Insert.Outcome>> settled = results;
        monitor.update(() -> {
            IntStream.range(0, seats.size()).forEach(seat -> seats.get(seat).result = () -> settled.apply(seat));
            isUnderWay = false;
        });
    }
}
