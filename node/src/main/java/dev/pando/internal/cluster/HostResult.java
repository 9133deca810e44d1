package dev.pando.internal.cluster;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.failure.Failures;
import dev.pando.core.internal.seam.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** How a task ended on one node: status 0, or an error's number and reason. */
public record HostResult(int status, String reason, Instant endedAt, long milliseconds) {
    private static final int LONGEST_REASON = 4096;

    static HostResult of(Clock clock, Runnable work) {
        long start = clock.nanoTime();
        int status = 0;
        String reason = "";
        try {
            work.run();
        } catch (RuntimeException e) {
            PandoException error = Failures.asError(e);
            status = error.code().number();
            reason = error.reason()
                    .substring(0, Math.min(LONGEST_REASON, error.reason().length()));
        }
        return new HostResult(
                status,
                reason,
                clock.now(),
                Duration.ofNanos(clock.nanoTime() - start).toMillis());
    }

    static HostResult failed(Clock clock, PandoException error) {
        return of(clock, () -> {
            throw error;
        });
    }

    public Optional<PandoException> error() {
        return status == 0
                ? Optional.empty()
                : Optional.of(new PandoException(ErrorCode.ofNumber(status).orElse(ErrorCode.LOGICAL_ERROR), reason));
    }

    static HostResult read(ByteReader in) {
        return new HostResult(in.readVarInt(), in.readString(), in.readInstant(), in.readVarLong());
    }

    void write(ByteWriter out) {
        out.writeVarLong(status);
        out.writeString(reason);
        out.writeInstant(endedAt);
        out.writeVarLong(milliseconds);
    }
}
