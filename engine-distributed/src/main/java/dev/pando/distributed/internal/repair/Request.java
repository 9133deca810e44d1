package dev.pando.distributed.internal.repair;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.internal.binary.Hash128;
import java.util.Map;

/** What the node that runs a check or a repair asks of a replica. Each is followed by the id of a visit. */
enum Request {
    NAME,
    OWES,
    HOLD,
    ADVANCE,
    PIN,
    DIGEST,
    ROWS,
    REPLACE,
    LEAVE;

    static final String ROUTE = "shard/compare";
    static final Envelope MESSAGE = new Envelope("PCMP", 1);

    static Map<Hash128, Long> readMarks(ByteReader in) {
        return in.readMap(() -> Hash128.read(in), in::readVarLong);
    }

    static void writeMarks(ByteWriter out, Map<Hash128, Long> marks) {
        out.writeMap(marks, queue -> queue.write(out), out::writeVarLong);
    }
}
