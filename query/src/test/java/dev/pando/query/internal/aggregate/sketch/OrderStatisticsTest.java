package dev.pando.query.internal.aggregate.sketch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OrderStatisticsTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 3, 20, 50, 63})
    void findsWhatSortingFinds(int droppedBits) {
        Random random = new Random(droppedBits);
        for (int count : List.of(1, 200, 300, 100_000)) {
            // Skewed, so that one span holds most of the values.
            long[] values = random.longs(count)
                    .map(value -> value >> droppedBits >> random.nextInt(Long.SIZE))
                    .toArray();
            ExactValues kept = new ExactValues();
            ExactValues other = new ExactValues();
            kept.add(values, 0, count / 3);
            other.add(values, count / 3, count);
            kept.merge(other);
            LongUnaryOperator valueAt = OrderStatistics.of(kept.arrays(), kept.count());
            Arrays.sort(values);

            IntStream.concat(IntStream.of(0, count - 1), random.ints(50, 0, count))
                    .forEach(rank -> assertThat(valueAt.applyAsLong(rank)).isEqualTo(values[rank]));
        }
    }
}
