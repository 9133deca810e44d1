package dev.pando.systemtests.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.testkit.internal.seam.disk.SimulatedDisk;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Commands on whole parts, cut short at each of their disk operations. */
class InterruptedCommandsTest {
    private static final String MOVE = "ALTER TABLE a MOVE PARTITION 1 TO TABLE b";
    private static final String START = "a: 1 2 3; b: 9; detached: ";
    private static final String MOVED = "a: 3; b: 1 2 9; detached: ";
    private static final String DETACHED = "a: 3; b: 9; detached: 1_1_1_0 1_3_3_0";

    @Test
    void m3DetachIsWholeAndAttachThenYieldsOneCopy() {
        cutEverywhere(
                List.of(),
                "ALTER TABLE a DETACH PARTITION 1",
                START,
                DETACHED,
                InterruptedCommandsTest::attachesOneCopy);
    }

    @Test
    void m3AttachYieldsOneCopy() {
        cutEverywhere(
                List.of("ALTER TABLE a DETACH PARTITION 1"),
                "ALTER TABLE a ATTACH PARTITION 1",
                DETACHED,
                START,
                InterruptedCommandsTest::attachesOneCopy);
    }

    @Test
    void m3ReplaceShowsTheOldRowsOrTheNew() {
        cutEverywhere(
                List.of(),
                "ALTER TABLE b REPLACE PARTITION 1 FROM a",
                START,
                "a: 1 2 3; b: 1 2; detached: ",
                node -> {});
    }

    @Test
    void moveFinishesOrRollsBack() {
        cutEverywhere(List.of(), MOVE, START, MOVED, node -> {
            node.sql(MOVE);
            assertThat(state(node)).isEqualTo(MOVED);
        });
    }

    @Test
    void restoreLeavesTheWholeTableOrNone() {
        cutEverywhere(
                List.of("BACKUP TABLE a TO File('one')", "DROP TABLE a"),
                "RESTORE TABLE a FROM File('one')",
                "a: none; b: 9; detached: ",
                START,
                node -> {});
    }

    @Test
    void aBackupIsWholeOrRefused() {
        cutEverywhere(List.of(), "BACKUP TABLE a TO File('one')", START, START, node -> {
            String restore = "RESTORE TABLE a AS c FROM File('one')";
            if (node.disk.files(RestartableNode.DATA).stream().anyMatch(file -> file.endsWith("manifest"))) {
                assertThat(node.sql(restore, "SELECT k FROM c ORDER BY k")).isEqualTo("1 2 3");
            } else {
                assertThatThrownBy(() -> node.sql(restore)).hasMessageContaining("BACKUP_NOT_FOUND");
            }
        });
    }

    @Test
    void rollingAMoveBackSurvivesAnotherPowerCut() {
        int cuts = 0;
        for (boolean struck = true; struck; cuts++) {
            try (RestartableNode node = filledNode(cuts)) {
                killBetweenTheHalvesOfAMove(node);

                struck = node.restartWithFault(cuts, node.disk::cutPower);

                assertThat(state(node)).as("cut after %d operations", cuts).isEqualTo(START);
            }
        }
        assertThat(cuts).isGreaterThan(10);
    }

    @Test
    void anInterruptedMoveWaitsForItsDestinationOrElseDetachesTheParts() {
        try (RestartableNode node = filledNode(0)) {
            Path journal = directoryOf(node, "b").resolve("journal");
            killBetweenTheHalvesOfAMove(node);
            node.disk.corrupt(journal, bytes -> new byte[0]);
            node.restart();

            assertThatThrownBy(() -> node.sql("TRUNCATE TABLE a")).hasMessageContaining("attach or drop that table");
            node.sql("DROP TABLE b", "ALTER TABLE a ATTACH PARTITION 1");

            assertThat(keys(node, "a")).isEqualTo("1 2 3");
        }
    }

    @Test
    void aMoveThatItsDestinationRefusesGivesTheRowsBack() {
        try (RestartableNode node = filledNode(0)) {
            Path source = directoryOf(node, "a").resolve("journal");
            node.observer = (action, path) -> {
                if (path.equals(source)) {
                    node.observer = (laterAction, laterPath) -> {};
                    node.sql("DROP TABLE b");
                }
            };

            assertThatThrownBy(() -> node.sql(MOVE)).hasMessageContaining("TABLE_IS_DROPPED");

            assertThat(state(node)).isEqualTo("a: 1 2 3; b: none; detached: ");
        }
    }

    @Test
    void m3RemovedRowsNeverComeBackFromOlderParts() {
        List<String> commands = List.of(
                "ALTER TABLE a DROP PARTITION 1",
                "ALTER TABLE a DETACH PARTITION 1",
                "ALTER TABLE a REPLACE PARTITION 1 FROM b",
                "TRUNCATE TABLE a");
        List<String> expected = List.of("3", "3", "3 9", "");
        List<Consumer<SimulatedDisk>> endings = List.of(SimulatedDisk::cutPower, SimulatedDisk::crash, disk -> {});
        for (int i = 0; i < commands.size(); i++) {
            for (Consumer<SimulatedDisk> ending : endings) {
                try (RestartableNode node = filledNode(i)) {
                    List<Path> originals = partFiles(node);
                    node.observer = (action, path) -> {
                        if (action.equals("delete") && path.getParent().endsWith("parts")) {
                            throw new PandoException(ErrorCode.CANNOT_OPEN_FILE, "Older parts are to stay");
                        }
                    };
                    node.sql(
                            "OPTIMIZE TABLE a PARTITION 1",
                            "ALTER TABLE a DELETE WHERE k = 1 SETTINGS mutations_sync = 1",
                            commands.get(i));
                    assertThat(partFiles(node)).containsAll(originals);

                    ending.accept(node.disk);
                    node.observer = (action, path) -> {};
                    node.restart();

                    assertThat(keys(node, "a")).as(commands.get(i)).isEqualTo(expected.get(i));
                    node.sql("ALTER TABLE a ATTACH PARTITION ALL");
                    assertThat(keys(node, "a")).isEqualTo(commands.get(i).contains("DETACH") ? "2 3" : expected.get(i));
                }
            }
        }
    }

    @Test
    void aMergeIsListedWhileItRuns() {
        try (RestartableNode node = filledNode(0)) {
            String merges =
                    "SELECT table, source_part_names, result_part_name, is_mutation, elapsed >= 0 FROM system.merges";
            AtomicReference<String> seen = new AtomicReference<>();
            node.observer = (action, path) -> {
                if (action.equals("create") && path.endsWith("part.pando")) {
                    seen.set(node.sql(merges));
                }
            };

            assertThat(node.sql("OPTIMIZE TABLE a PARTITION 1", merges)).isEmpty();
            assertThat(seen).hasValue("a ['1_1_1_0','1_3_3_0'] 1_1_3_1 0 1");
        }
    }

    /** Checks that each cut leaves the state before or after, and that an acknowledged command leaves the one after. */
    private static void cutEverywhere(
            List<String> setup, String command, String before, String after, Consumer<RestartableNode> then) {
        Set<String> outcomes = new TreeSet<>();
        int cuts = 0;
        for (boolean struck = true; struck; cuts++) {
            try (RestartableNode node = filledNode(cuts)) {
                setup.forEach(node::sql);
                // This ends the deleting of parts, whose operations would be counted with the command's.
                node.restart();
                AtomicBoolean acknowledged = new AtomicBoolean();
                struck = node.strikes(cuts, node.disk::cutPower, () -> {
                    node.sql(command);
                    acknowledged.set(true);
                });
                node.disk.cutPower();
                node.restart();

                String found = state(node);
                assertThat(found)
                        .as("cut after %d operations", cuts)
                        .isIn(acknowledged.get() ? List.of(after) : List.of(before, after));
                assertThat(node.disk.files(RestartableNode.DATA.resolve("tables")))
                        .noneMatch(file ->
                                file.endsWith("intent") || file.toString().matches(".*(scratch|_0\\.[0-9a-f]{32}).*"));
                outcomes.add(found);
                node.restart();
                assertThat(state(node)).isEqualTo(found);
                then.accept(node);
            }
        }
        assertThat(outcomes).contains(before, after);
        assertThat(cuts).isGreaterThan(10);
    }

    private static void killBetweenTheHalvesOfAMove(RestartableNode node) {
        Path destination = directoryOf(node, "b");
        node.observer = (action, path) -> {
            if (path.equals(destination.resolve("journal"))) {
                assertThat(keys(node, "a")).isEqualTo("3");
                node.disk.crash();
            }
        };
        assertThatThrownBy(() -> node.sql(MOVE)).isInstanceOf(PandoException.class);
        node.observer = (action, path) -> {};
    }

    private static void attachesOneCopy(RestartableNode node) {
        node.sql("ALTER TABLE a ATTACH PARTITION 1");
        assertThat(state(node)).isEqualTo(START);
    }

    /** The columns of the two tables have different ids, so parts that go from one to the other are rewritten. */
    private static RestartableNode filledNode(long seed) {
        RestartableNode node = new RestartableNode(seed);
        node.sql(
                "CREATE TABLE a (p UInt8, k UInt32) ENGINE = MergeTree PARTITION BY p ORDER BY k",
                "CREATE TABLE b (k UInt32, p UInt8) ENGINE = MergeTree PARTITION BY p ORDER BY k",
                "INSERT INTO a VALUES (1, 1), (2, 3)",
                "INSERT INTO a VALUES (1, 2)",
                "INSERT INTO b VALUES (9, 1)");
        return node;
    }

    private static List<Path> partFiles(RestartableNode node) {
        return node.disk.files(RestartableNode.DATA).stream()
                .filter(file -> file.endsWith("part.pando"))
                .toList();
    }

    private static String state(RestartableNode node) {
        return "a: %s; b: %s; detached: %s"
                .formatted(keys(node, "a"), keys(node, "b"), node.sql("SELECT name FROM system.detached_parts"));
    }

    private static String keys(RestartableNode node, String table) {
        return node.sql("EXISTS TABLE " + table).equals("0")
                ? "none"
                : node.sql("SELECT k FROM " + table + " ORDER BY k");
    }

    private static Path directoryOf(RestartableNode node, String table) {
        return Path.of(node.sql("SELECT data_paths[1] FROM system.tables WHERE name = '%s'".formatted(table)));
    }
}
