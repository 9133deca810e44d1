package dev.pando.systemtests.crash;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.internal.file.DurableFiles;
import dev.pando.testkit.internal.seam.disk.SimulatedDisk;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Hazard M2: files are damaged while the node is stopped. */
class DamagedFilesTest {
    private static final String ROWS = "SELECT count(), sum(cityHash64(k, s)) FROM t";

    private final DiskNode node = new DiskNode(1);

    enum Damage {
        EMPTY,
        TRUNCATE,
        DELETE,
        FLIP;

        void apply(SimulatedDisk disk, Path file) {
            switch (this) {
                case EMPTY -> disk.corrupt(file, bytes -> new byte[0]);
                case TRUNCATE -> disk.corrupt(file, bytes -> Arrays.copyOf(bytes, bytes.length - 1));
                case DELETE -> disk.mount().delete(file);
                case FLIP -> disk.flipBit(file);
            }
        }
    }

    @BeforeEach
    void fill() {
        node.sql(
                "CREATE TABLE other ENGINE = MergeTree ORDER BY k AS SELECT 5 AS k",
                "CREATE TABLE t (p UInt16, k UInt64, s String) ENGINE = MergeTree PARTITION BY p ORDER BY k",
                "INSERT INTO t SELECT 0, number, hex(sipHash64(number)) FROM numbers(30000)",
                "INSERT INTO t VALUES (1, 1, 'small')");
    }

    @AfterEach
    void close() {
        node.close();
    }

    @ParameterizedTest
    @EnumSource
    void m2DamageToAnyFileOfATableIsNamedOrHarmless(Damage damage) {
        String rows = node.sql(ROWS);
        List<Path> files =
                node.disk().files(node.partDirectories("t").get(0).getParent().getParent());
        assertThat(files)
                .as("two parts, a column's own file, the journal, its witness and the reserve")
                .hasSizeGreaterThan(5);

        for (Path file : files) {
            byte[] original = node.disk().contents(file);
            if (original.length == 0 && damage != Damage.DELETE) {
                continue;
            }
            node.stop();
            damage.apply(node.disk(), file);
            Map<Path, Integer> damaged = fingerprint();
            node.start();
            node.settle();

            if (file.getFileName().toString().matches("reserve|journal-synced-.*")) {
                assertThat(node.sql(ROWS)).isEqualTo(rows);
            } else {
                assertThatThrownBy(() -> node.sql("SELECT sum(cityHash64(p, k, s)) FROM t WHERE k != 123456"))
                        .as("%s", file)
                        .hasMessageContaining(file.toString());
                if (damage != Damage.FLIP) {
                    assertThatThrownBy(() -> node.sql("SELECT count() FROM t")).hasMessageContaining(file.toString());
                }
            }
            assertThat(node.sql("SELECT k FROM other")).isEqualTo("5");
            assertThat(fingerprint()).as("the damaged bytes are kept").isEqualTo(damaged);

            node.stop();
            DurableFiles.replace(node.disk().mount(), file, original);
            node.start();
            assertThat(node.sql(ROWS)).isEqualTo(rows);
        }
    }

    @ParameterizedTest
    @EnumSource
    void m2DamagedCatalogIsNamedAndNothingIsDeleted(Damage damage) {
        Path catalog = DiskNode.DATA.resolve("catalog");
        node.stop();
        damage.apply(node.disk(), catalog);
        Map<Path, Integer> damaged = fingerprint();

        assertThatThrownBy(node::start).hasMessageContaining(catalog.toString());
        assertThat(fingerprint()).isEqualTo(damaged);
    }

    @Test
    void m2HundredsOfMissingPartsFailEvenACountUntilTheyAreDropped() {
        node.sql("TRUNCATE TABLE t", "SYSTEM STOP MERGES t", "INSERT INTO t VALUES (2, 2, 'kept')");
        for (int i = 0; i < 300; i++) {
            node.sql("INSERT INTO t VALUES (1, %d, '')".formatted(i));
        }
        List<Path> lost = node.partDirectories("t").subList(0, 300);
        node.stop();
        lost.forEach(node.disk().mount()::delete);
        node.start();
        node.settle();

        assertThatThrownBy(() -> node.sql("SELECT count() FROM t"))
                .hasMessageContainingAll("NO_SUCH_DATA_PART", "300 damaged", "/parts/");
        assertThat(node.sql("SELECT k FROM other")).isEqualTo("5");
        assertThat(node.sql("ALTER TABLE t DROP PARTITION 1", "SELECT s FROM t"))
                .isEqualTo("kept");
    }

    private Map<Path, Integer> fingerprint() {
        return node.disk().files(DiskNode.DATA).stream()
                .collect(Collectors.toMap(
                        file -> file, file -> Arrays.hashCode(node.disk().contents(file))));
    }
}
