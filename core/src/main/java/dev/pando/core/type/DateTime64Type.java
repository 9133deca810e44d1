package dev.pando.core.type;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.text.Quoting;
import java.time.ZoneId;
import java.util.Optional;

/**
 * Ticks of 10<sup>-scale</sup> seconds since the epoch, in signed 64 bits.
 *
 * @param zone where values are read and shown as dates; without one, the node's time zone
 */
public record DateTime64Type(int scale, Optional<ZoneId> zone) implements DataType {
    public DateTime64Type {
        if (scale < 0 || scale > 9) {
            throw new PandoException(
                    ErrorCode.ARGUMENT_OUT_OF_BOUND, "DateTime64(%d) needs a scale from 0 to 9".formatted(scale));
        }
    }

    public long ticksPerSecond() {
        long ticks = 1;
        for (int i = 0; i < scale; i++) {
            ticks *= 10;
        }
        return ticks;
    }

    @Override
    public Representation representation() {
        return Representation.LONG;
    }

    @Override
    public String toString() {
        return "DateTime64(" + scale
                + zone.map(id -> ", " + Quoting.string(id.getId())).orElse("") + ")";
    }
}
