package dev.pando.internal.cluster;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import java.util.Optional;

/** How a task ended on one node: status 0, or an error's number and reason. */
record HostResult(Address host, int status, String reason) {
    private static final int LONGEST_REASON = 4096;

    static HostResult of(Address host, Runnable work) {
        try {
            work.run();
            return new HostResult(host, 0, "");
        } catch (RuntimeException e) {
            return failed(host, PandoException.from(e));
        }
    }

    static HostResult failed(Address host, PandoException error) {
        return new HostResult(
                host,
                error.code().number(),
                error.reason()
                        .substring(0, Math.min(LONGEST_REASON, error.reason().length())));
    }

    Optional<PandoException> error() {
        return status == 0
                ? Optional.empty()
                : Optional.of(new PandoException(ErrorCode.ofNumber(status).orElse(ErrorCode.LOGICAL_ERROR), reason));
    }

    static HostResult read(ByteReader in) {
        return new HostResult(Address.parse(in.readString()), in.readVarInt(), in.readString());
    }

    void write(ByteWriter out) {
        out.writeString(host.toString());
        out.writeVarLong(status);
        out.writeString(reason);
    }
}
