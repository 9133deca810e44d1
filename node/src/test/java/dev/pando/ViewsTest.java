package dev.pando;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ViewsTest extends OpenNode {
    @BeforeEach
    void createSourceAndTarget() {
        db.execute("CREATE TABLE source (v UInt8) ORDER BY v SETTINGS non_replicated_deduplication_window = 5");
        db.execute("CREATE TABLE target (n UInt64) ORDER BY n");
        db.execute("CREATE MATERIALIZED VIEW counter TO target AS SELECT count() AS n FROM source");
    }

    @Test
    void aRepeatIsDroppedButEqualResultsOfOtherBlocksAreNot() {
        db.execute("INSERT INTO source VALUES (1)");
        db.execute("INSERT INTO source VALUES (1)");
        db.execute("INSERT INTO source VALUES (2)");
        assertThat(rows("SELECT sum(n) FROM counter")).containsExactly("2");
    }

    @Test
    void aRetryCompletesAViewThatMissedTheBlock() {
        db.execute("DETACH TABLE counter");
        db.execute("INSERT INTO source VALUES (1)");
        db.execute("ATTACH TABLE counter");
        db.execute("INSERT INTO source VALUES (1)");
        reopen();
        db.execute("INSERT INTO source VALUES (1)");
        assertThat(rows("SELECT (SELECT count() FROM source), (SELECT sum(n) FROM target)"))
                .containsExactly("1 1");
    }

    @Test
    void aBlockThatTheSourceHasForgottenIsNewToItsViews() {
        db.execute("INSERT INTO source VALUES (1)");
        db.execute("TRUNCATE TABLE source");
        db.execute("INSERT INTO source VALUES (1)");
        assertThat(rows("SELECT sum(n) FROM target")).containsExactly("2");
    }

    @Test
    void aViewThatFailsLeavesNothingAnywhere() {
        db.execute("CREATE MATERIALIZED VIEW divider TO target AS SELECT intDiv(1, v) AS n FROM source");
        assertRefused("INSERT INTO source VALUES (0)", ErrorCode.ILLEGAL_DIVISION, "default.divider");
        assertThat(rows("SELECT count() FROM system.parts")).containsExactly("0");
    }

    @Test
    void viewsThatFeedEachOtherAreStopped() {
        db.execute("CREATE MATERIALIZED VIEW back TO source AS SELECT n AS v FROM target");
        assertRefused("INSERT INTO source VALUES (1)", ErrorCode.TOO_DEEP_RECURSION, "circle");
        assertThat(rows("SELECT count() FROM system.parts")).containsExactly("0");
    }

    @Test
    void aResultWithNoColumnToGoToIsRefused() {
        assertRefused(
                "CREATE MATERIALIZED VIEW lost TO target AS SELECT v FROM source",
                ErrorCode.THERE_IS_NO_COLUMN,
                "v UInt8");
    }

    @Test
    void eachKindOfViewIsCreatedAgainByItsOwnStatement() {
        db.execute("CREATE VIEW plain AS SELECT v + 1 AS next FROM source");
        db.execute(
                "CREATE MATERIALIZED VIEW own ENGINE = SummingMergeTree ORDER BY v AS SELECT v, count() AS n FROM source GROUP BY v");
        for (String name : List.of("plain", "own", "counter")) {
            List<String> statement = rows("SHOW CREATE TABLE " + name);
            db.execute("DROP VIEW " + name);
            db.execute(statement.get(0));
            assertThat(rows("SHOW CREATE TABLE " + name)).isEqualTo(statement);
        }
        reopen();
        db.execute("INSERT INTO source VALUES (1), (1)");
        assertThat(rows("SELECT * FROM plain")).containsExactly("2", "2");
        assertThat(rows("SELECT * FROM own FINAL")).containsExactly("1 2");
    }

    @Test
    void aViewThatCannotBeOpenedStopsTheInsertsOfItsSourceAlone() throws IOException {
        db.execute("CREATE TABLE earlier (k UInt8) ORDER BY k");
        db.execute("CREATE TABLE later (k UInt8) ORDER BY k");
        db.execute("CREATE MATERIALIZED VIEW broken ENGINE = MergeTree ORDER BY k AS SELECT k FROM earlier");
        Path journal = Path.of(
                rows("SELECT data_paths[1] FROM system.tables WHERE name = 'broken'")
                        .get(0),
                "journal");
        db.execute("ALTER TABLE broken MODIFY QUERY SELECT k FROM later");
        db.close();
        Files.writeString(journal, "no journal");
        open();

        assertThatThrownBy(() -> db.execute("INSERT INTO later VALUES (1)"))
                .hasMessageContaining("view default.broken");
        db.execute("INSERT INTO earlier VALUES (1)");
        db.execute("DETACH TABLE broken");
        db.execute("INSERT INTO later VALUES (2)");
        assertThat(rows("SELECT k FROM later")).containsExactly("2");
    }
}
