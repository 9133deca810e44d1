package dev.pando.distributed.internal.repair;

import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.internal.storage.TableSnapshot;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.TreeMap;

/** What a replica has of a partition: the number of rows and the sum of their hashes, which ignore order and parts. */
public record Digest(long rows, long hash) {
    static final Digest EMPTY = new Digest(0, 0);

    /** Digests each partition that has rows once merges have combined all that they can. */
    static Map<String, Digest> of(TableSnapshot snapshot, ExpressionCompiler compiler) {
        RowHasher hasher = new RowHasher(snapshot.definition(), compiler.at(ZoneOffset.UTC, Instant.EPOCH));
        Map<String, Digest> digests = new TreeMap<>();
        for (String partitionId : snapshot.partitionIds()) {
            long rows = 0;
            long sum = 0;
            try (BlockStream blocks = snapshot.read(partitionId, true)) {
                for (Block block = blocks.next(); block != null; block = blocks.next()) {
                    long[] values = hasher.hash(block);
                    for (int row = 0; row < block.rowCount(); row++) {
                        sum += values[row];
                    }
                    rows += block.rowCount();
                }
            }
            if (rows > 0) {
                digests.put(partitionId, new Digest(rows, sum));
            }
        }
        return digests;
    }

    static Digest read(ByteReader in) {
        return new Digest(in.readVarLong(), in.readLong());
    }

    void write(ByteWriter out) {
        out.writeVarLong(rows);
        out.writeLong(hash);
    }
}
