package dev.pando;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.ErrorCode;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class AlterTest extends OpenNode {
    @Test
    void aConversionThatFailsOnAValueChangesNothing() {
        db.execute("CREATE TABLE t (k UInt8, s String) ORDER BY k");
        db.execute("INSERT INTO t VALUES (1, '10'), (2, 'oops')");
        assertRefused("ALTER TABLE t MODIFY COLUMN s UInt32", ErrorCode.UNFINISHED, "oops");
        assertThat(rows("SELECT s FROM t ORDER BY k")).containsExactly("10", "oops");

        db.execute("DELETE FROM t WHERE k = 2");
        db.execute("ALTER TABLE t MODIFY COLUMN s UInt32");
        reopen();
        assertThat(rows("SELECT s + 1 FROM t")).containsExactly("11");
    }

    @Test
    void anInsertThatAConversionOvertookIsRefused() {
        db.execute("CREATE TABLE t (s String) ORDER BY tuple()");
        InputStream altersMidway = new InputStream() {
            @Override
            public int read() {
                db.execute("ALTER TABLE t MODIFY COLUMN s UInt32");
                return -1;
            }

            @Override
            public int read(byte[] into, int offset, int length) {
                return read();
            }
        };
        InputStream rows = new SequenceInputStream(new ByteArrayInputStream("oops\n".getBytes(UTF_8)), altersMidway);
        assertRefused(() -> db.load("INSERT INTO t FORMAT TSV", rows), ErrorCode.ABORTED, "try again");
        assertThat(rows("SELECT * FROM t")).isEmpty();
    }

    @Test
    void nullBecomesTheDefault() {
        db.execute("CREATE TABLE t (k UInt8, n Nullable(String)) ORDER BY k");
        db.execute("INSERT INTO t VALUES (1, NULL), (2, '5')");
        assertRefused("ALTER TABLE t MODIFY COLUMN n UInt8", ErrorCode.BAD_ARGUMENTS, "needs a DEFAULT");
        db.execute("ALTER TABLE t MODIFY COLUMN n UInt8 DEFAULT k + 40");
        assertThat(rows("SELECT n FROM t ORDER BY k")).containsExactly("41", "5");
    }

    @Test
    void materializeKeepsTheValuesThatWereInserted() {
        db.execute("CREATE TABLE t (k UInt8) PARTITION BY k ORDER BY k");
        db.execute("INSERT INTO t VALUES (1)");
        db.execute("ALTER TABLE t ADD COLUMN v UInt8");
        db.execute("INSERT INTO t VALUES (2, 7)");
        db.execute("ALTER TABLE t MODIFY COLUMN v DEFAULT 9, MATERIALIZE COLUMN v SETTINGS mutations_sync = 1");
        assertThat(rows("SELECT v FROM t ORDER BY k")).containsExactly("9", "7");
    }

    @Test
    void aBadMutationKeepsTheRestOfItsAlterFromHappening() {
        db.execute("CREATE TABLE t (k UInt8) ORDER BY k");
        assertRefused("ALTER TABLE t ADD COLUMN v UInt8, UPDATE k = 1 WHERE 1", ErrorCode.CANNOT_UPDATE_COLUMN, "k");
        assertThat(db.table("t").columns()).hasSize(1);
    }

    @Test
    void m7ARenamedColumnKeepsItsValuesWhileMergesRun() throws Exception {
        db.execute("CREATE TABLE t (k UInt32, c0 UInt32) ORDER BY k");
        db.execute("INSERT INTO t SELECT number, number FROM numbers(100000)");
        AtomicBoolean isDone = new AtomicBoolean();
        AtomicInteger merges = new AtomicInteger();
        CompletableFuture<Void> merging = CompletableFuture.runAsync(() -> {
            while (!isDone.get()) {
                db.execute("OPTIMIZE TABLE t FINAL");
                merges.incrementAndGet();
            }
        });
        try {
            for (int name = 1; (name < 20 || merges.get() < 5) && !merging.isDone(); name++) {
                db.execute("ALTER TABLE t RENAME COLUMN c%d TO c%d".formatted(name - 1, name));
                assertThat(rows("SELECT countIf(c%d = k) FROM t".formatted(name)))
                        .containsExactly("100000");
            }
        } finally {
            isDone.set(true);
            merging.get();
        }
    }

    @Test
    void m7ANewColumnNeverShowsTheValuesOfADroppedNamesake() {
        db.execute("CREATE TABLE t (k UInt8, a UInt8) ORDER BY k");
        db.execute("INSERT INTO t VALUES (1, 5)");
        db.execute("ALTER TABLE t RENAME COLUMN a TO b");
        db.execute("ALTER TABLE t DROP COLUMN b");
        db.execute("ALTER TABLE t ADD COLUMN b UInt8 DEFAULT 9, ADD COLUMN a UInt8");
        assertThat(rows("SELECT * FROM t")).containsExactly("1 9 0");
        db.execute("OPTIMIZE TABLE t FINAL");
        reopen();
        assertThat(rows("SELECT * FROM t")).containsExactly("1 9 0");
    }

    @Test
    void clearIndexNamesWhatItRefuses() {
        db.execute("CREATE TABLE indexed (k UInt8, INDEX i k TYPE minmax GRANULARITY 1) PARTITION BY k ORDER BY k");
        assertRefused("ALTER TABLE indexed CLEAR INDEX i IN PARTITION 1", ErrorCode.NOT_IMPLEMENTED, "IN PARTITION");
        assertRefused("ALTER TABLE indexed CLEAR INDEX j", ErrorCode.BAD_ARGUMENTS, "no index j");
    }
}
