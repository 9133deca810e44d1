package dev.pando;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.ErrorCode;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class ParametersTest extends OpenNode {
    private static final Instant TIME = Instant.parse("2024-03-04T05:06:07Z");

    @Test
    void everyJavaTypeIsInsertedAndFoundAgain() throws IOException {
        check("Bool", true);
        check("Int8", (byte) -128, -128);
        check("Int16", (short) 300, 300);
        check("Int32", Integer.MIN_VALUE);
        check("Int64", Long.MIN_VALUE);
        check("UInt64", new BigInteger("18446744073709551615"));
        check("Float32", 0.1f);
        check("Float64", 1e-300);
        check("Float64", Double.NEGATIVE_INFINITY);
        check("Decimal(38, 10)", new BigDecimal("-1234567890123456789012345678.0123456789"));
        check("String", "'); DROP TABLE t; -- ? \\ \0 é");
        check("String", 'c', "c");
        check("String", new byte[] {'a', 'b'}, "ab");
        check("Enum8('MONDAY' = 1)", DayOfWeek.MONDAY, "MONDAY");
        check("Date", LocalDate.of(2024, 2, 29));
        check("Date32", LocalDate.of(1901, 1, 1));
        check("DateTime", TIME);
        check("DateTime", TIME.atZone(ZoneId.of("Asia/Tokyo")), TIME);
        check("DateTime", TIME.atOffset(ZoneOffset.ofHours(-3)), TIME);
        check("DateTime", LocalDateTime.ofInstant(TIME, ZoneOffset.UTC), TIME);
        check("DateTime64(9)", TIME.plusNanos(123_456_789));
        check("DateTime64(3)", Instant.ofEpochMilli(-1500));
        check("UUID", new UUID(-1, 2));
        check("IPv4", InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
        check("IPv6", InetAddress.getByAddress(new byte[16]));
        check("Array(String)", List.of("a'", "?"));
        check("Array(Int32)", new int[] {1, -2}, List.of(1, -2));
        check("Map(String, Int32)", Map.of("a", 1));
    }

    @Test
    void nullIsAValueEvenOnItsOwn() {
        db.execute("CREATE TABLE t (a Nullable(UInt8)) ORDER BY tuple()");
        db.execute("INSERT INTO t VALUES (?)", (Object[]) null);
        db.execute("INSERT INTO t VALUES (?), (? + 1)", null, 1);
        assertThat(rows("SELECT a FROM t ORDER BY a")).containsExactly("2", "null", "null");
    }

    @Test
    void wrongValuesInsertNothing() {
        db.execute("CREATE TABLE t (a UInt8) ORDER BY a");
        assertRefused(
                () -> db.execute("INSERT INTO t VALUES (?), (?)", 1), ErrorCode.BAD_ARGUMENTS, "more question marks");
        assertRefused(() -> db.execute("INSERT INTO t VALUES (?)", 1, 2), ErrorCode.BAD_ARGUMENTS, "2 values");
        assertRefused(() -> db.execute("INSERT INTO t SELECT ?", 1, 2), ErrorCode.BAD_ARGUMENTS, "2 values");
        assertRefused(() -> db.execute("SELECT '?'", 1), ErrorCode.BAD_ARGUMENTS, "0 question marks");
        assertRefused(() -> db.execute("INSERT INTO t VALUES (?)", 256), ErrorCode.CANNOT_CONVERT_TYPE, "256");
        assertRefused(
                () -> db.execute("INSERT INTO t VALUES (?)", directory),
                ErrorCode.TYPE_MISMATCH,
                "cannot be a parameter");
        assertThat(rows("SELECT count() FROM t")).containsExactly("0");
    }

    private void check(String type, Object value) {
        check(type, value, value);
    }

    private void check(String type, Object value, Object expected) {
        db.execute("CREATE OR REPLACE TABLE t (a %s) ORDER BY tuple()".formatted(type));
        db.execute("INSERT INTO t VALUES (?)", value);
        assertThat(db.query("SELECT a FROM t WHERE a = ?", value).toList())
                .as(type)
                .isEqualTo(List.of(List.of(expected)));
    }
}
