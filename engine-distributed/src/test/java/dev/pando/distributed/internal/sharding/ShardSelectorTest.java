package dev.pando.distributed.internal.sharding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.Address;
import dev.pando.core.Cluster;
import dev.pando.core.Shard;
import dev.pando.core.column.Column;
import dev.pando.core.column.ConstantColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Types;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ShardSelectorTest {
    @Test
    void d10ShardsTakeAsManyRemaindersAsTheirWeight() {
        List<int[]> rows = selector(9, 10).split(new LongColumn(Types.UINT64, new long[] {0, 8, 9, 18, 19, 28}));
        assertThat(rows.get(0)).containsExactly(0, 1, 4);
        assertThat(rows.get(1)).containsExactly(2, 3, 5);
    }

    @Test
    void d10KeysAreReadAsUnsignedOfAtLeast32Bits() {
        for (DataType type : List.of(Types.INT8, Types.INT16, Types.INT32)) {
            assertThat(slotOf19(new LongColumn(type, new long[] {-1})))
                    .as("%s", type)
                    .isEqualTo(5);
        }
        assertThat(slotOf19(new LongColumn(Types.INT64, new long[] {-1}))).isEqualTo(16);
        assertThat(slotOf19(new LongColumn(Types.UINT64, new long[] {-1}))).isEqualTo(16);
    }

    @Test
    void d10ConstantKeyIsUnsignedAtItsOwnWidth() {
        assertThat(slotOf19(new ConstantColumn(new LongColumn(Types.INT8, new long[] {-1}), 1)))
                .isEqualTo(255 % 19);
        assertThat(slotOf19(new ConstantColumn(new LongColumn(Types.INT16, new long[] {-1}), 1)))
                .isEqualTo(65_535 % 19);
    }

    @Test
    void d10ShardOfWeightZeroTakesNoRows() {
        List<int[]> rows = selector(0, 1, 0, 1).split(new LongColumn(Types.UINT8, new long[] {0, 1, 2}));
        assertThat(rows).containsExactly(new int[0], new int[] {0, 2}, new int[0], new int[] {1});
    }

    private static int slotOf19(Column key) {
        List<int[]> rows =
                selector(IntStream.range(0, 19).map(shard -> 1).toArray()).split(key);
        return IntStream.range(0, 19)
                .filter(shard -> rows.get(shard).length == 1)
                .findFirst()
                .orElseThrow();
    }

    private static ShardSelector selector(int... weights) {
        return new ShardSelector(new Cluster(
                "c",
                IntStream.range(0, weights.length)
                        .mapToObj(shard -> Shard.physical(new Address("127.0.0.1", 1 + shard))
                                .withWeight(weights[shard]))
                        .toList()));
    }
}
