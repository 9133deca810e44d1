package dev.pando.query.internal.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler.Monotonicity;
import dev.pando.core.internal.sort.RowSorter;
import dev.pando.core.internal.sort.SortKey;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.Field;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Kinds;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A function that claims to be monotonic over a range is so at many points of it, and claims it where that helps. */
class MonotonicityTest {
    private static final long[] EDGES = {
        0,
        127,
        255,
        65_535,
        120_529,
        1L << 31,
        1L << 32,
        Long.MAX_VALUE,
        // New Year 2025, and clocks going back across midnight in St. John's and by half an hour on Lord Howe Island.
        1_735_689_600,
        1_289_097_060,
        1_712_415_600
    };

    private final SplittableRandom random = new SplittableRandom(11);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "toUInt8(x)",
                "toInt8(x)",
                "toInt64(x)",
                "toUInt64(x)",
                "toFloat32(x)",
                "toDate(x)",
                "toDate32(x)",
                "toDateTime(x)",
                "toDateTime64(x, 3)",
                "toDecimal32(x, 2)",
                "-x",
                "abs(x)",
                "x + 100",
                "5 - x",
                "x * -3",
                "intDiv(x, 7)",
                "intDiv(x, -7)"
            })
    void ofIntegers(String sql) {
        check(sql, List.of(Types.INT8, Types.UINT16, Types.INT32, Types.INT64, Types.UINT64));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "toDate(x)",
                "toDateTime(x)",
                "toYear(x)",
                "toYYYYMM(x)",
                "toYYYYMMDD(x)",
                "toYYYYMMDDhhmmss(x)",
                "toMonth(x)",
                "toDayOfMonth(x)",
                "toDayOfWeek(x)",
                "toISOWeek(x)",
                "toMonday(x)",
                "toStartOfMonth(x)",
                "toStartOfWeek(x)",
                "toStartOfDay(x)",
                "x - 9",
                "addMonths(x, 1)",
                "subtractDays(x, 40)"
            })
    void ofDates(String sql) {
        check(
                sql,
                Stream.concat(Stream.of(Types.DATE, Types.DATE32), times().stream())
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "toHour(x)",
                "toMinute(x)",
                "toStartOfHour(x)",
                "toStartOfFiveMinutes(x)",
                "toStartOfInterval(x, INTERVAL 5 HOUR)",
                "addHours(x, 3)"
            })
    void ofTimes(String sql) {
        check(sql, times());
    }

    private static List<DataType> times() {
        return List.of(
                Types.DATE_TIME,
                new DateTimeType(Optional.of(ZoneId.of("America/St_Johns"))),
                new DateTimeType(Optional.of(ZoneId.of("Australia/Lord_Howe"))),
                new DateTime64Type(0, Optional.of(ZoneId.of("America/St_Johns"))));
    }

    private void check(String sql, List<DataType> types) {
        int claims = 0;
        for (DataType type : types) {
            List<Field> fields = List.of(new Field("x", type));
            Expression.Call call = (Expression.Call) Expressions.of(sql, fields);
            for (int round = 0; round < 150; round++) {
                Column points = sortedPoints(type);
                Monotonicity claim = Expressions.FUNCTIONS.monotonicity(
                        call, points.slice(0, 1), points.slice(points.size() - 1, points.size()));
                if (claim != Monotonicity.UNKNOWN) {
                    claims++;
                    Column results = Expressions.evaluate(call, fields, Block.of(points));
                    int direction = claim == Monotonicity.INCREASING ? 1 : -1;
                    assertThat(IntStream.range(1, points.size())
                                    .allMatch(row -> results.compare(row, results, row - 1) * direction >= 0))
                            .as(() -> sql + " of " + points + " is " + results)
                            .isTrue();
                }
            }
        }
        assertThat(claims).isGreaterThan(20);
    }

    private Column sortedPoints(DataType type) {
        long center = EDGES[random.nextInt(EDGES.length)] * (random.nextInt(4) == 0 ? -1 : 1);
        long radius = 1L << random.nextInt(1, random.nextBoolean() ? 8 : 26);
        long[] values = random.longs(100, -radius, radius)
                .map(offset -> Kinds.storage(type).wrap(center + offset))
                .toArray();
        Column points = new LongColumn(type, values);
        return points.take(RowSorter.sort(List.of(new SortKey(points, false, false)), values.length), values.length);
    }
}
