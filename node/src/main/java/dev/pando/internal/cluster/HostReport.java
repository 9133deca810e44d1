package dev.pando.internal.cluster;

import dev.pando.core.Address;
import dev.pando.core.PandoException;
import java.util.Optional;

/**
 * What the initiator knows of one host when its wait ends.
 *
 * @param isActive whether a host without a result is there, and will come to the task
 * @param delay why a host has no result
 */
record HostReport(Address host, Optional<HostResult> result, boolean isActive, String delay) {
    static HostReport finished(Address host, HostResult result) {
        return new HostReport(host, Optional.of(result), false, "");
    }

    static HostReport busy(Address host) {
        return new HostReport(host, Optional.empty(), true, "It is running this statement or an earlier one");
    }

    static HostReport absent(Address host, String reason) {
        return new HostReport(host, Optional.empty(), false, reason);
    }

    Optional<PandoException> error() {
        return result.flatMap(HostResult::error);
    }

    @Override
    public String toString() {
        return host
                + result.map(known -> known.status() == 0 ? " succeeded" : " failed with code " + known.status())
                        .orElseGet(() -> " has not finished (%s)".formatted(delay));
    }
}
