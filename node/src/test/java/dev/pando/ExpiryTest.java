package dev.pando;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pando.core.ErrorCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExpiryTest extends OpenNode {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "d + INTERVAL 160 YEAR",
                "d + 60000",
                "addMonths(d, 2000)",
                "at + INTERVAL 110 YEAR",
                "at + 4000000000",
                "toStartOfDay(at + INTERVAL 120 YEAR)",
                "toDate(at) + INTERVAL 1 DAY + INTERVAL 170 YEAR",
                "toDateTime(d + INTERVAL 120 YEAR)",
                "if(k = 1, at + INTERVAL 115 YEAR, at)",
                "toDate32(d) + INTERVAL 5000 YEAR"
            })
    void aTimeThatOverflowsItsTypeExpiresNothing(String ttl) {
        db.execute("CREATE TABLE t (k UInt8, d Date, at DateTime) ORDER BY k TTL " + ttl);
        db.execute("INSERT INTO t VALUES (1, '2020-01-01', '2020-01-01 00:00:00')");
        db.execute("OPTIMIZE TABLE t FINAL");
        assertThat(rows("SELECT k FROM t")).containsExactly("1");
    }

    @Test
    void rowsAndValuesExpireUnaskedWhenTheirTimeComes() {
        db.execute("""
                CREATE TABLE t (k UInt8, at DateTime, secret String TTL at) ORDER BY k TTL at WHERE k = 1
                SETTINGS merge_with_ttl_timeout = 0""");
        db.execute(
                "INSERT INTO t VALUES (1, now() + 1, 'a'), (2, now() + 1, 'b'), (3, now() + 9999, 'c'), (4, 0, 'd')");
        await().untilAsserted(() ->
                assertThat(rows("SELECT k, secret FROM t ORDER BY k")).containsExactly("2 ", "3 c", "4 d"));
    }

    @Test
    void stoppedTtlMergesExpireNothing() {
        db.execute("CREATE TABLE t (d Date) ORDER BY d TTL d");
        db.execute("SYSTEM STOP TTL MERGES t");
        db.execute("INSERT INTO t VALUES ('2001-01-01')");
        db.execute("OPTIMIZE TABLE t FINAL");
        assertThat(rows("SELECT count() FROM t")).containsExactly("1");
        db.execute("SYSTEM START TTL MERGES t");
        await().untilAsserted(() -> assertThat(rows("SELECT count() FROM t")).containsExactly("0"));
    }

    @Test
    void aRollUpSpansGranulesWithAnyAggregate() {
        db.execute("""
                CREATE TABLE t (host UInt8, at DateTime, mean Float64, n UInt32) ORDER BY (host, at)
                TTL at + INTERVAL 1 DAY GROUP BY host SET mean = avg(mean), n = count(), at = max(at)
                SETTINGS index_granularity = 3""");
        db.execute("SYSTEM STOP TTL MERGES t");
        db.execute(
                "INSERT INTO t SELECT number % 2, if(number < 40, 1000 + number, 4000000000), number, 7 FROM numbers(42)");
        db.execute("ALTER TABLE t MATERIALIZE TTL SETTINGS mutations_sync = 1");
        assertThat(rows("SELECT host, toUInt32(at), mean, n FROM t ORDER BY 1, 2"))
                .containsExactly("0 1038 19.0 20", "0 4000000000 40.0 7", "1 1039 20.0 20", "1 4000000000 41.0 7");
    }

    @Test
    void rulesThatCouldNotBeKeptAreRefused() {
        String table = "CREATE TABLE t (a UInt8, b UInt8, d Date) ORDER BY (a, d, b) TTL ";
        assertRefused(table + "d + rand() % 2", ErrorCode.BAD_ARGUMENTS, "deterministic");
        assertRefused(table + "d WHERE d < today()", ErrorCode.BAD_ARGUMENTS, "deterministic");
        assertRefused(table + "d GROUP BY d", ErrorCode.BAD_TTL_EXPRESSION, "prefix");
        assertRefused(table + "d GROUP BY a SET b = min(b)", ErrorCode.BAD_TTL_EXPRESSION, "out of order");
        assertRefused(table + "d, d + 1", ErrorCode.BAD_TTL_EXPRESSION, "Only one");
    }
}
