package dev.pando.systemtests.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.ErrorCode;
import dev.pando.testkit.Client;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReplicatedPartitionsTest extends ClusterTestBase {
    @Test
    void m3DetachAndMoveKeepOneCopyWhileTheOtherReplicaInsertsAndMerges() {
        create("busy", REPLICATED, "s1r1", "s1r2");
        create("aside", "MergeTree", "s1r2");
        Client<?> writer = cluster.runClient(
                "writer",
                () -> IntStream.rangeClosed(1, 40)
                        .forEach(k -> sql("s1r1", "INSERT INTO busy VALUES (%d, %d)".formatted(k, k))));
        for (int round = 0; round < 4; round++) {
            sql("s1r2", """
                    ALTER TABLE busy DETACH PARTITION 0; ALTER TABLE busy ATTACH PARTITION 0;
                    ALTER TABLE busy MOVE PARTITION 1 TO TABLE aside; ALTER TABLE aside MOVE PARTITION 1 TO TABLE busy""");
        }
        writer.join();

        assertReplicasHold("busy", 40, 820);
    }

    @Test
    void aRestoredReplicaFeedsTheOthersAndNeverDoublesTheirRows() {
        create("saved", REPLICATED, "s1r1", "s1r2");
        sql("s1r1", "INSERT INTO saved VALUES (1, 10), (2, 20); BACKUP TABLE saved TO File('saved')");

        sql("s1r1", "RESTORE TABLE saved AS copy FROM File('saved'); INSERT INTO copy VALUES (3, 30)");
        assertThat(totals("s1r1", "copy")).isEqualTo("3\t60");
        assertReplicasHold("saved", 2, 30);

        sql("s1r1", "DROP TABLE saved");
        assertFails(ErrorCode.CANNOT_RESTORE_TABLE, () -> sql("s1r1", "RESTORE TABLE saved FROM File('saved')"));
        sql("s1r2", "TRUNCATE TABLE saved");
        sql("s1r1", "RESTORE TABLE saved FROM File('saved')");
        assertReplicasHold("saved", 2, 30);
    }
}
