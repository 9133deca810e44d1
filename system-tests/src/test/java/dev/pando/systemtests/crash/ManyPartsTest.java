package dev.pando.systemtests.crash;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** A large table is not surveyed for merges after every insert, and no merge is missed for that. */
class ManyPartsTest {
    @Test
    void mergesCatchUpAfterTheLastInsert() {
        try (DiskNode node = new DiskNode(1)) {
            node.sql("CREATE TABLE t (k UInt32) ENGINE = MergeTree PARTITION BY k ORDER BY k");
            for (int first = 0; first < 400; first += 100) {
                node.sql("INSERT INTO t SELECT number FROM numbers(%d, 100)".formatted(first));
            }
            node.settle();
            for (int i = 0; i < 4; i++) {
                node.sql("INSERT INTO t VALUES (7), (300)");
            }

            node.settle();

            assertThat(node.partDirectories("t")).hasSize(400);
            assertThat(node.sql("SELECT count() FROM t")).isEqualTo("408");
        }
    }
}
