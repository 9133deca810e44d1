package dev.pando.systemtests.crash;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.PandoException;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Hazard M1: the power fails at each disk operation of a statement. */
class PowerCutTest {
    private static final int SEEDS = 2;

    private static final String INSERT = "INSERT INTO t SELECT number, number, 'text' FROM numbers(%d, %d)";

    /** Long enough for its column to get a file of its own, which a mutation links. */
    private static final String LONG_TEXT =
            new Random(0).ints(250_000, 'a', 'z').mapToObj(Character::toString).collect(Collectors.joining());

    static Stream<String> statements() {
        return Stream.of(
                INSERT.formatted(10_000, 30),
                "OPTIMIZE TABLE t FINAL",
                "ALTER TABLE t UPDATE v = v + 1 WHERE k % 3 = 0 SETTINGS mutations_sync = 1",
                "ALTER TABLE t DELETE WHERE k % 5 = 0 SETTINGS mutations_sync = 1",
                "ALTER TABLE t ADD COLUMN w UInt8 DEFAULT 7, DROP COLUMN s",
                "ALTER TABLE t DROP PARTITION 1",
                "CREATE TABLE u ENGINE = MergeTree ORDER BY k AS SELECT k FROM t WHERE k < 10",
                "CREATE OR REPLACE TABLE t ENGINE = MergeTree ORDER BY n AS SELECT 1 AS n",
                "RENAME TABLE t TO u",
                "DROP TABLE t");
    }

    @ParameterizedTest
    @MethodSource("statements")
    void m1StatementIsWholeOrAbsentAfterACutAtAnyOperation(String statement) {
        String before;
        String after;
        // Only a statement that rewrites parts cares how their files are laid out, and the long text is slow to load.
        String text = statement.matches("OPTIMIZE.*|.*mutations_sync.*") ? LONG_TEXT : "short";
        try (DiskNode node = withRows(0, text)) {
            before = contents(node);
            node.sql(statement);
            after = contents(node);
        }
        assertThat(after).isNotEqualTo(before);

        Set<String> outcomes = new HashSet<>();
        for (int round = 0; round < SEEDS; round++) {
            boolean struck = true;
            for (int operations = 0; struck; operations++) {
                try (DiskNode node = withRows(1000L * round + operations, text)) {
                    node.disk().afterOperations(operations, node.machine()::cutPower);
                    boolean acknowledged = isAcknowledged(node, statement);
                    node.settle();
                    struck = !node.machine().isRunning();
                    node.machine().cutPower();

                    node.start();
                    node.settle();
                    String found = contents(node);
                    outcomes.add(found);
                    // Each partition's merge is a change of its own, so only the rows are the same throughout.
                    assertThat(acknowledged ? found : rowsOf(found))
                            .as("round %d, cut after %d operations", round, operations)
                            .isIn(acknowledged ? List.of(after) : List.of(rowsOf(before), rowsOf(after)));
                    assertThat(node.leftovers()).isEmpty();
                }
            }
        }
        assertThat(outcomes).contains(before, after);
    }

    @Test
    void m1WritesAfterAKillOutlastALaterPowerCut() {
        boolean struck = true;
        for (int run = 0; struck; run++) {
            try (DiskNode node = new DiskNode(run)) {
                node.disk().afterOperations(run / 4, node.machine()::crash);
                struck = !isAcknowledged(node, "CREATE TABLE t (k UInt8) ENGINE = MergeTree ORDER BY k");
                node.machine().crash();
                node.start();
                node.sql(
                        "CREATE TABLE IF NOT EXISTS t (k UInt8) ENGINE = MergeTree ORDER BY k",
                        "INSERT INTO t VALUES (1)");
                node.machine().cutPower();

                node.start();
                assertThat(node.sql("SELECT k FROM t")).isEqualTo("1");
            }
        }
    }

    /** Long comments fill the journal quickly, so some of these cuts fall within its compaction. */
    @Test
    void m1CompactingTheJournalLosesNothing() {
        String comment = "ALTER TABLE t COMMENT COLUMN k '%s'".formatted("x".repeat(70_000));
        boolean struck = true;
        for (int run = 0; struck; run++) {
            try (DiskNode node = new DiskNode(run)) {
                node.sql("CREATE TABLE t (k UInt8) ENGINE = MergeTree ORDER BY k", "INSERT INTO t VALUES (1)");
                node.disk().afterOperations(run / 3, node.machine()::cutPower);
                boolean inserted = isAcknowledged(node, comment) && isAcknowledged(node, "INSERT INTO t VALUES (2)");
                struck = !node.machine().isRunning();
                node.machine().cutPower();

                node.start();
                assertThat(node.sql("SELECT sum(k) FROM t")).isIn(inserted ? List.of("3") : List.of("1", "3"));
                assertThat(node.leftovers()).isEmpty();
            }
        }
    }

    @Test
    void aDiskThatLiesAboutSyncingIsNoticed() {
        assertThatThrownBy(() -> {
                    for (int seed = 0; seed < 10; seed++) {
                        try (DiskNode node = withRows(seed, LONG_TEXT)) {
                            node.disk().lieAboutSyncing(true);
                            node.sql(INSERT.formatted(10_000, 30));
                            String acknowledged = contents(node);
                            node.machine().cutPower();
                            node.start();
                            assertThat(contents(node)).isEqualTo(acknowledged);
                        }
                    }
                })
                .isInstanceOfAny(AssertionError.class, PandoException.class);
    }

    /** Returns a node whose table has two parts in each of three partitions. */
    private static DiskNode withRows(long seed, String text) {
        DiskNode node = new DiskNode(seed);
        node.sql(
                "CREATE TABLE t (k UInt32, v UInt32, s String) ENGINE = MergeTree PARTITION BY k % 3 ORDER BY k",
                INSERT.formatted(0, 6), "INSERT INTO t VALUES (10, 0, ''), (11, 0, ''), (12, 0, '%s')".formatted(text));
        return node;
    }

    private static boolean isAcknowledged(DiskNode node, String statement) {
        try {
            node.sql(statement);
            return true;
        } catch (PandoException e) {
            if (node.machine().isRunning()) {
                throw e;
            }
            return false;
        }
    }

    /** Returns a hash of each table's rows, and then the number of parts. */
    private static String contents(DiskNode node) {
        return node.tables().stream()
                        .map(table -> table + " "
                                + node.sql("SELECT * FROM %s ORDER BY 1".formatted(table))
                                        .hashCode())
                        .toList()
                + " in " + node.sql("SELECT count() FROM system.parts WHERE active");
    }

    private static String rowsOf(String contents) {
        return contents.substring(0, contents.lastIndexOf(" in "));
    }
}
