package dev.pando.core.type;

import dev.pando.core.internal.text.Quoting;
import java.time.ZoneId;
import java.util.Optional;

/**
 * Seconds since the epoch, in unsigned 32 bits.
 *
 * @param zone where values are read and shown as dates; without one, the node's time zone
 */
public record DateTimeType(Optional<ZoneId> zone) implements DataType {
    @Override
    public Representation representation() {
        return Representation.LONG;
    }

    @Override
    public String toString() {
        return zone.map(id -> "DateTime(" + Quoting.string(id.getId()) + ")").orElse("DateTime");
    }
}
