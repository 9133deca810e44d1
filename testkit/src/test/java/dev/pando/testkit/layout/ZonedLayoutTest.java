package dev.pando.testkit.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.Pando;
import dev.pando.Query;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ZonedLayoutTest extends PartLayoutContract {
    @Override
    protected String layout() {
        return "zoned";
    }

    @Test
    void aScanSkipsTheGranulesThatTheLayoutRulesOut(@TempDir Path directory) {
        try (Pando db = Pando.open(directory)) {
            db.execute("CREATE TABLE t (v UInt32) ORDER BY tuple() SETTINGS part_layout = 'zoned'");
            db.execute("INSERT INTO t SELECT number FROM numbers(40000)");
            Query query = db.prepare("SELECT v FROM t WHERE v = 9000");

            assertThat(query.rows().toList()).hasToString("[[9000]]");
            assertThat(query.progress().readRows()).isEqualTo(8192);
        }
    }

    @Test
    void theContractFailsALayoutThatChecksNothing(@TempDir Path directory) {
        PartLayoutContract contract = new PartLayoutContract() {
            @Override
            protected String layout() {
                return "unchecked";
            }
        };
        assertThatThrownBy(() -> contract.damageIsAnErrorAndNeverAWrongAnswer(directory))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("part.pando");
    }
}
