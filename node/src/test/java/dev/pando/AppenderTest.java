package dev.pando;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.Block;
import dev.pando.core.column.LongColumn;
import dev.pando.core.table.WriteResult;
import dev.pando.core.type.Types;
import java.time.Instant;
import java.time.LocalDateTime;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AppenderTest extends OpenNode {
    @BeforeEach
    void create() {
        db.execute(
                "CREATE TABLE t (k UInt8, s String DEFAULT 'none', f Nullable(Float32), at DateTime('Asia/Tokyo')) ORDER BY k");
    }

    @Test
    void rowsAreSeenOnceFlushedAndABadValueTakesOnlyItsRow() {
        try (Appender rows = db.appender("t")) {
            rows.append(1)
                    .append("ü")
                    .append(0.1)
                    .append(Instant.ofEpochSecond(60))
                    .endRow();
            rows.append(2).appendDefault().appendNull();
            assertRefused(() -> rows.append(-1), ErrorCode.TYPE_MISMATCH, "Column at");
            assertRefused(() -> rows.append(256), ErrorCode.CANNOT_CONVERT_TYPE, "UInt8 cannot hold 256");
            assertRefused(() -> rows.append(9).endRow(), ErrorCode.NUMBER_OF_COLUMNS_DOESNT_MATCH, "needs 4 values");
            rows.appendRow("3", "given", 2, LocalDateTime.of(1970, 1, 1, 9, 0, 5));
            rows.append(4)
                    .appendDefault()
                    .appendNull()
                    .append("1970-01-01 09:00:07")
                    .endRow();
            assertThat(rows("SELECT count() FROM t")).containsExactly("0");

            assertThat(rows.flush()).isEqualTo(new WriteResult(3, 0));
            rows.appendRow(5, "discarded", null, 0).discard();
            rows.appendRow(6, null, null, 0).append(7);
        }
        assertThat(rows("SELECT k, s, f, toUInt32(at) FROM t ORDER BY k"))
                .containsExactly("1 ü 0.1 60", "3 given 2.0 5", "4 none null 7", "6 none null 0");
        assertThat(rows("SELECT count() FROM system.processes")).containsExactly("1");
    }

    @Test
    void manyRowsAndWholeColumnsAreOneInsert() {
        db.execute("SET max_insert_block_size = 50000");
        Appender rows = db.appender("t", "k");
        for (int row = 0; row < 150_000; row++) {
            rows.append(1).endRow();
        }
        rows.appendColumns(Block.of(new LongColumn(Types.UINT8, new long[] {2, 3})));
        assertRefused(
                () -> rows.appendColumns(Block.of(new LongColumn(Types.UINT8, new long[] {0, 300}))),
                ErrorCode.CANNOT_CONVERT_TYPE,
                "300, in row 2");
        assertThat(rows("SELECT count() FROM t")).containsExactly("0");

        rows.close();

        assertThat(rows.committed()).isEqualTo(new WriteResult(150_002, 0));
        assertThat(rows("SELECT sum(k) FROM t")).containsExactly("150005");
        assertThatThrownBy(rows::flush).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void aFailedFlushCommitsNothingAndTheAppenderGoesOn() {
        db.execute("ALTER TABLE t ADD CONSTRAINT small CHECK k < 10");
        try (Appender rows = db.appender("t", "k")) {
            rows.appendRow(1).appendRow(10);
            assertRefused(rows::flush, ErrorCode.VIOLATED_CONSTRAINT, "small");
            rows.appendRow(2).flush();

            db.execute("ALTER TABLE t MODIFY COLUMN k UInt8 COMMENT 'harmless'");
            db.execute("DROP TABLE t");
            db.execute("CREATE TABLE t (k String) ORDER BY k");
            assertRefused(() -> rows.appendRow(3).flush(), ErrorCode.INCOMPATIBLE_COLUMNS, "have changed");
            assertThat(rows.committed().writtenRows()).isOne();
        }
    }
}
