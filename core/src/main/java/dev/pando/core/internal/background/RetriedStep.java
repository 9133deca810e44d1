package dev.pando.core.internal.background;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.failure.Failures;
import dev.pando.core.internal.seam.Monitor;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a job's step, and keeps the record of its failures. */
final class RetriedStep {
    private static final Logger LOG = LoggerFactory.getLogger(BackgroundPool.class);
    private static final Duration FIRST_PAUSE = Duration.ofMillis(50);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);

    private final String name;
    private final Runnable step;

    /** Held while the step runs. Being reentrant, it makes every caller of {@link #close} wait but the step itself. */
    private final Monitor running;

    private volatile boolean closed;
    private volatile @Nullable PandoException lastFailure;
    private Duration nextPause = FIRST_PAUSE;

    RetriedStep(String name, Runnable step, Monitor running) {
        this.name = name;
        this.step = step;
        this.running = running;
    }

    /** Runs the step unless it is closed. If it fails, returns how long to wait before trying again. */
    Optional<Duration> run() {
        return running.call(() -> {
            if (closed) {
                return Optional.empty();
            }
            try {
                step.run();
            } catch (Throwable failure) {
                return Optional.of(failed(Failures.asError(failure)));
            }
            lastFailure = null;
            nextPause = FIRST_PAUSE;
            return Optional.empty();
        });
    }

    private Duration failed(PandoException failure) {
        // An outage fails the same way on every retry; one warning is enough.
        if (lastFailure().filter(last -> last.code() == failure.code()).isPresent()) {
            LOG.debug("{} failed again: {}", name, failure.getMessage());
        } else if (failure.code() == ErrorCode.ABORTED) {
            LOG.debug("{} was called off: {}", name, failure.getMessage());
        } else if (failure.code() == ErrorCode.LOGICAL_ERROR) {
            LOG.error("{} failed on a bug, and will be retried", name, failure);
        } else {
            LOG.warn("{} failed, and will be retried: {}", name, failure.getMessage());
        }
        lastFailure = failure;
        Duration pause = nextPause;
        Duration doubled = pause.multipliedBy(2);
        nextPause = doubled.compareTo(LONGEST_PAUSE) < 0 ? doubled : LONGEST_PAUSE;
        return pause;
    }

    String name() {
        return name;
    }

    Optional<PandoException> lastFailure() {
        return Optional.ofNullable(lastFailure);
    }

    boolean isClosed() {
        return closed;
    }

    void close() {
        closed = true;
        running.run(() -> {});
    }
}
