package dev.pando.core.internal.sort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.DictionaryColumn;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.column.WideColumn;
import dev.pando.core.type.Types;
import dev.pando.core.type.UuidType;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowSorterTest {
    @ParameterizedTest
    @ValueSource(ints = {2, 40, 300, 5000})
    void agreesWithAStableSortByComparing(int rows) {
        Random random = new Random(rows);
        for (int round = 0; round < 40; round++) {
            List<SortKey> keys = Stream.generate(
                            () -> new SortKey(column(random, rows), random.nextBoolean(), random.nextBoolean()))
                    .limit(1 + random.nextInt(3))
                    .toList();
            Comparator<Integer> order = keys.stream()
                    .<Comparator<Integer>>map(key -> (row, other) -> key.compare(row, key.column(), other))
                    .reduce(Comparator::thenComparing)
                    .orElseThrow();

            assertThat(RowSorter.sort(keys, rows))
                    .as("%s", keys)
                    .isEqualTo(IntStream.range(0, rows)
                            .boxed()
                            .sorted(order)
                            .mapToInt(row -> row)
                            .toArray());
        }
    }

    @Test
    void stringsWithAVeryLongCommonStartNeedNoDeepStack() {
        String start = "a".repeat(1_000_000);

        assertThat(RowSorter.sort(
                        List.of(SortKey.ascending(Column.of(Types.STRING, start + "b", start, start + "a"))), 3))
                .containsExactly(1, 2, 0);
    }

    private static Column column(Random random, int rows) {
        int shift = random.nextInt(Long.SIZE);
        long[] numbers = random.longs(rows).map(number -> number >> shift).toArray();
        double[] specials = {Double.NaN, 0.0, -0.0, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, -1.5, 2};
        Column values = switch (random.nextInt(7)) {
            case 0 -> new LongColumn(Types.INT64, numbers);
            case 1 -> new LongColumn(Types.UINT64, numbers);
            case 2 ->
                new DoubleColumn(
                        Types.FLOAT64,
                        random.ints(rows, 0, specials.length)
                                .mapToDouble(index -> specials[index])
                                .toArray());
            case 3 ->
                new WideColumn(
                        random.nextBoolean() ? Types.decimal(38, 0) : UuidType.UUID,
                        random.longs(rows, -1, 2).toArray(),
                        numbers,
                        rows);
            case 4 -> strings(random, rows);
            case 5 ->
                new DictionaryColumn(
                        strings(random, 20), random.ints(rows, 0, 20).toArray(), rows);
            default -> TupleColumn.of(List.of(strings(random, rows)), rows);
        };
        boolean[] nulls = new boolean[rows];
        IntStream.range(0, rows).forEach(row -> nulls[row] = random.nextInt(3) == 0);
        return values instanceof TupleColumn || random.nextBoolean() ? values : new NullableColumn(values, nulls);
    }

    private static BytesColumn strings(Random random, int rows) {
        List<String> ends = List.of("", "\0", "\0\0", "a", "é");
        return (BytesColumn) Column.of(
                Types.STRING,
                Stream.generate(() -> "a".repeat(random.nextInt(17)) + ends.get(random.nextInt(ends.size())))
                        .limit(rows)
                        .toArray());
    }
}
