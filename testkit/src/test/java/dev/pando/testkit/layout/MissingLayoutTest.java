package dev.pando.testkit.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.Pando;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MissingLayoutTest {
    @Test
    void aPartWhoseLayoutIsMissingIsAnErrorAndIsKept(@TempDir Path directory) {
        try (Pando db = Pando.open(directory)) {
            db.execute("CREATE TABLE t (v UInt32) ORDER BY v SETTINGS part_layout = 'vanishing'");
            db.execute("INSERT INTO t VALUES (1)");
        }
        VanishingLayout.isGone = true;
        try (Pando db = Pando.open(directory)) {
            assertNamesTheLayout(db, "SELECT v FROM t");
            assertNamesTheLayout(db, "INSERT INTO t VALUES (3)");
            db.execute("ALTER TABLE t MODIFY SETTING part_layout = 'columnar'");
            db.execute("INSERT INTO t VALUES (2)");
            assertNamesTheLayout(db, "OPTIMIZE TABLE t FINAL");
            assertThat(db.query("SELECT count() FROM system.parts WHERE active").toList())
                    .hasToString("[[2]]");
        } finally {
            VanishingLayout.isGone = false;
        }
        try (Pando db = Pando.open(directory)) {
            assertThat(db.query("SELECT v FROM t ORDER BY v").toList()).hasToString("[[1], [2]]");
        }
    }

    private static void assertNamesTheLayout(Pando db, String sql) {
        assertThatThrownBy(() -> db.execute(sql), sql).hasMessageContaining("'vanishing' is not on the class path");
    }
}
