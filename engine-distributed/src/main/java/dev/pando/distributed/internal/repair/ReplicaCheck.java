package dev.pando.distributed.internal.repair;

import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.type.Field;
import dev.pando.core.type.Types;
import java.util.HexFormat;
import java.util.List;

/** SYSTEM CHECK REPLICAS: a row for each replica of each partition that differs, and for each that cannot be read. */
public record ReplicaCheck(ClusterReplicas replicas) {
    private static final List<Field> HEADER = List.of(
            new Field("shard_num", Types.UINT32),
            new Field("partition_id", Types.STRING),
            new Field("replica", Types.STRING),
            new Field("status", Types.STRING),
            new Field("rows", Types.UINT64),
            new Field("digest", Types.STRING),
            new Field("error", Types.STRING));

    public BlockStream run() {
        Block.Builder rows = Block.builder(HEADER);
        for (int shard = 0; shard < replicas.cluster().shards().size(); shard++) {
            if (replicas.cluster().shards().get(shard).replicas().size() > 1) {
                try (Comparison comparison = replicas.compare(shard, false)) {
                    report(shard + 1, comparison, rows);
                }
            }
        }
        return BlockStream.of(HEADER, List.of(rows.build()));
    }

    private static void report(int shardNumber, Comparison comparison, Block.Builder rows) {
        for (Comparison.Side side : comparison.sides()) {
            side.failure()
                    .ifPresent(failure -> rows.addRow(
                            shardNumber,
                            "",
                            side.visit().replica().toString(),
                            "unavailable",
                            0,
                            "",
                            failure.getMessage()));
        }
        List<Comparison.Side> compared = comparison.compared();
        List<Comparison.Side> upToDate =
                compared.stream().filter(side -> !comparison.isWaiting(side)).toList();
        for (String partitionId : comparison.partitionIds()) {
            if (differ(compared, partitionId)) {
                String status = differ(upToDate, partitionId) ? "differs" : "waiting";
                for (Comparison.Side side : compared) {
                    Digest digest = side.digestOf(partitionId);
                    rows.addRow(
                            shardNumber,
                            partitionId,
                            side.visit().replica().toString(),
                            status,
                            digest.rows(),
                            HexFormat.of().toHexDigits(digest.hash()),
                            "");
                }
            }
        }
    }

    private static boolean differ(List<Comparison.Side> sides, String partitionId) {
        return sides.stream().map(side -> side.digestOf(partitionId)).distinct().count() > 1;
    }
}
