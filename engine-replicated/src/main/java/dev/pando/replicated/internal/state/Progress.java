package dev.pando.replicated.internal.state;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;

/**
 * How far a run of a replica has come, as it reports.
 *
 * @param servedThrough the last entry whose outcome, and that of all before it, it serves
 * @param toldThrough the last entry as of which it has told of every part that it has
 * @param openAttempt its oldest quorum insert that may still commit, or else the number of its next
 */
public record Progress(long servedThrough, long toldThrough, long openAttempt) {
    static final Progress NONE = new Progress(0, 0, 0);

    static Progress read(ByteReader in) {
        return new Progress(in.readVarLong(), in.readVarLong(), in.readVarLong());
    }

    void write(ByteWriter out) {
        out.writeVarLong(servedThrough);
        out.writeVarLong(toldThrough);
        out.writeVarLong(openAttempt);
    }
}
