package dev.pando.systemtests.crash;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Hazard M4: the disk fills up. */
class FullDiskTest {
    private static final String INSERT = "INSERT INTO %s SELECT %s, number, hex(sipHash64(number)) FROM numbers(%d)";
    private static final String TOTALS = "SELECT count(), sum(k), sum(length(s)) FROM t";

    private final DiskNode node = new DiskNode(1);

    @BeforeEach
    void fill() {
        node.sql(
                "CREATE TABLE t (p UInt8, k UInt64, s String) ENGINE = MergeTree PARTITION BY p ORDER BY k",
                "CREATE TABLE ballast AS t",
                INSERT.formatted("ballast", "0", 20_000),
                INSERT.formatted("t", "0", 100),
                INSERT.formatted("t", "0", 200));
    }

    @AfterEach
    void close() {
        node.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "INSERT INTO t SELECT number % 3, number, '' FROM numbers(30)",
                "OPTIMIZE TABLE t FINAL",
                "ALTER TABLE t ADD COLUMN w UInt8",
                "CREATE TABLE u ENGINE = MergeTree ORDER BY k AS SELECT k FROM t WHERE k = 0"
            })
    void m4StatementThatDoesNotFitFailsAndLeavesNothing(String statement) {
        String totals = node.sql(TOTALS);
        long used = node.disk().usedBytes();
        int room = 0;
        for (; ; room += 16 + room / 16) {
            node.disk().setCapacity(used + room);
            Throwable failure = catchThrowable(() -> node.sql(statement));
            if (failure == null) {
                break;
            }
            assertThat(failure).hasMessageContaining("NOT_ENOUGH_SPACE");
            assertThat(node.disk().usedBytes())
                    .as("with room for %d bytes", room)
                    .isEqualTo(used);
            assertThat(node.sql(TOTALS)).isEqualTo(totals);
        }
        assertThat(room).isPositive();

        String acknowledged = node.sql(TOTALS);
        node.machine().cutPower();
        node.start();
        assertThat(node.sql(TOTALS)).isEqualTo(acknowledged);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ALTER TABLE ballast DROP PARTITION 0", "TRUNCATE TABLE ballast", "DROP TABLE ballast"})
    void m4NodeReopensWhileFullAndADropResumesBackgroundWork(String drop) {
        node.sql("SYSTEM STOP MERGES t");
        for (int i = 0; i < 8; i++) {
            node.sql(INSERT.formatted("t", "1", 100));
        }
        node.sql("ALTER TABLE t UPDATE s = '' WHERE p = 0");
        String totals = node.sql(TOTALS);
        node.disk().setCapacity(node.disk().usedBytes());
        node.sql("SYSTEM START MERGES t");
        node.settle();
        node.machine().cutPower();
        node.disk().setCapacity(node.disk().usedBytes());

        node.start();
        node.settle();
        assertThat(node.sql(TOTALS)).isEqualTo(totals);
        assertThat(node.partDirectories("t")).hasSize(10);
        assertThat(node.sql("SELECT latest_fail_reason FROM system.mutations")).containsIgnoringCase("space");
        assertThat(node.leftovers()).isEmpty();

        node.sql(drop);
        node.settle();
        assertThat(node.sql("SELECT count(), sum(length(s)) FROM t WHERE p = 0"))
                .isEqualTo("300\t0");
        assertThat(node.partDirectories("t")).hasSizeLessThan(10);
        assertThat(node.sql(INSERT.formatted("t", "2", 1), "SELECT count() FROM t"))
                .isEqualTo("1101");
    }

    @Test
    void m4DropsWorkEachTimeThatTheDiskFillsAgain() {
        for (int round = 0; round < 10; round++) {
            node.disk().setCapacity(Long.MAX_VALUE);
            node.sql("CREATE TABLE u AS t", INSERT.formatted("t", "9", 10));
            for (String drop : List.of("ALTER TABLE t DROP PARTITION 9", "DROP TABLE u")) {
                node.settle();
                node.disk().setCapacity(node.disk().usedBytes());
                node.sql(drop);
            }
        }

        assertThat(node.tables()).containsExactly("ballast", "t");
        assertThat(node.sql("SELECT count() FROM t")).isEqualTo("300");
    }
}
