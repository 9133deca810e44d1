package dev.pando.query.internal.function.time;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.column.LongColumn;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.Types;
import dev.pando.query.internal.value.Civil;
import dev.pando.query.internal.value.Zone;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A block's loops give what the conversions of single values give. */
class MomentBlockTest {
    private final SplittableRandom random = new SplittableRandom(5);

    @ParameterizedTest
    @ValueSource(strings = {"UTC", "Europe/Berlin", "Australia/Lord_Howe", "America/Sao_Paulo", "Asia/Kathmandu"})
    void blocksAgreeWithSingleValues(String name) {
        Zone zone = new Zone(ZoneId.of(name));
        for (int round = 0; round < 300; round++) {
            DataType type = List.of(Types.DATE_TIME, new DateTime64Type(3, Optional.empty()), Types.DATE32)
                    .get(round % 3);
            long ticks = round % 3 == 1 ? 1000 : 1;
            Moments moments = new Moments(type, Optional.empty(), zone, ticks);
            long first = random.nextLong(round % 3 == 0 ? 0 : -2_000_000_000L, 3_000_000_000L);
            long[] values = random.longs(
                            random.nextInt(1, 200), first * ticks, (first + (1L << random.nextInt(8, 30))) * ticks)
                    .map(value -> moments.isDate() ? value / Civil.SECONDS_PER_DAY : value)
                    .toArray();
            MomentBlock block = new MomentBlock(moments, new LongColumn(type, values));
            BiConsumer<long[], LongUnaryOperator> check = (actual, single) -> assertThat(actual)
                    .as("%s from %d", type, first)
                    .isEqualTo(Arrays.stream(values).map(single).toArray());

            check.accept(block.ofDays(Civil::digits), value -> Civil.digits(moments.day(value)));
            check.accept(block.unitsInCycle(60, 60), value -> moments.secondOfDay(value) / 60 % 60);
            check.accept(block.floored(420), value -> Math.floorDiv(moments.instant(value), 420) * 420);
            check.accept(
                    block.startsOfUnits(3600), value -> moments.instant(value) - moments.secondOfDay(value) % 3600);
            check.accept(
                    block.startsOfSteps(18_000),
                    value -> zone.toInstant(moments.local(value) - moments.secondOfDay(value) % 18_000));
        }
    }

    @Test
    void dividingByMultiplyingIsExact() {
        for (int round = 0; round < 200_000; round++) {
            long by = 1 + (random.nextLong() >>> random.nextInt(20, 64));
            long value = (random.nextLong() >> random.nextInt(1, 64)) / by * by - random.nextInt(2);
            assertThat(new Divisor(by).floorDiv(value)).isEqualTo(Math.floorDiv(value, by));
        }
    }
}
