package dev.pando.query.internal.group;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.column.Block;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ConstantColumn;
import dev.pando.core.column.DictionaryColumn;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.internal.execution.MemoryAccount;
import dev.pando.core.type.ArrayType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks the tables against a map of Java values, in every form that a column can come in. */
class KeyTableTest {
    private static final List<DataType> TYPES = List.of(
            Types.INT8,
            Types.UINT16,
            Types.INT32,
            Types.UINT64,
            Types.FLOAT64,
            Types.STRING,
            Types.decimal(38, 0),
            Types.nullable(Types.INT32),
            Types.nullable(Types.STRING),
            Types.array(Types.STRING));

    @ParameterizedTest
    @ValueSource(ints = {3, 200, 100_000})
    void numbersKeysInOrderOfFirstAppearance(int spread) {
        Random random = new Random(spread);
        for (int round = 0; round < 60; round++) {
            List<DataType> types = someTypes(random);
            Map<List<Object>, Integer> numbers = check(KeyTable.of(types), types, random, spread);

            assertThat(numbers.values())
                    .containsExactlyElementsOf(
                            IntStream.range(0, numbers.size()).boxed().toList());
        }
    }

    @Test
    void tellsApartKeysWhoseHashesCollide() {
        Random random = new Random(1);
        for (int round = 0; round < 30; round++) {
            List<DataType> types = someTypes(random);
            check(
                    new HashedKeys(
                            types,
                            keys -> Arrays.stream(KeyHashes.of(keys))
                                    .map(hash -> hash >>> 60)
                                    .toArray()),
                    types,
                    random,
                    3);
        }
    }

    @Test
    void zerosOfEitherSignAreTwoKeysAndEveryNaNIsOne() {
        Column floats =
                new DoubleColumn(Types.FLOAT64, new double[] {0.0, -0.0, Double.NaN, Double.longBitsToDouble(-1)});
        for (Block keys : List.of(Block.of(floats), Block.of(floats, Column.ofDefault(Types.STRING, 4)))) {
            int[] numbers = new int[4];
            KeyTable.of(keys.columns().stream().map(Column::type).toList()).assign(keys, numbers);

            assertThat(numbers).containsExactly(0, 1, 2, 2);
        }
    }

    @Test
    void equalKeysShareAPartitionAndKeepTheirOrder() {
        Random random = new Random(2);
        List<DataType> types = List.of(Types.STRING, Types.nullable(Types.INT32));
        PartitionedRows rows = new PartitionedRows(types, MemoryAccount.ofNode(0));
        Map<List<Object>, List<Object>> added = new HashMap<>();
        for (int first = 0; first < 500_000; ) {
            Block keys = block(types, random, 30, 1 + random.nextInt(30_000));
            Block block = Block.of(
                    keys.column(0),
                    keys.column(1),
                    new LongColumn(
                            Types.INT64,
                            LongStream.range(first, first + keys.rowCount()).toArray()));
            rows.add(block);
            collect(block, added);
            first += keys.rowCount();
        }
        rows.seal();

        Map<List<Object>, List<Object>> read = new HashMap<>();
        PartitionedRows.Reader reader = rows.newReader();
        for (int partition = 0; partition < Partitioning.COUNT; partition++) {
            Map<List<Object>, List<Object>> own = new HashMap<>();
            reader.read(partition, batch -> collect(batch.rows(), own));
            read.putAll(own);
        }
        assertThat(read.equals(added)).isTrue();
    }

    private static void collect(Block block, Map<List<Object>, List<Object>> byKey) {
        for (int row = 0; row < block.rowCount(); row++) {
            byKey.computeIfAbsent(block.row(row).subList(0, 2), key -> new ArrayList<>())
                    .add(block.column(2).get(row));
        }
    }

    /** Returns each key's number, in order of first appearance. */
    private static Map<List<Object>, Integer> check(KeyTable table, List<DataType> types, Random random, int spread) {
        Map<List<Object>, Integer> known = new LinkedHashMap<>();
        for (int count = 0; count < 4; count++) {
            Block keys = block(types, random, spread, random.nextInt(700));
            int[] found = new int[keys.rowCount()];
            int[] assigned = new int[keys.rowCount()];
            int[] expected = IntStream.range(0, found.length)
                    .map(row -> known.getOrDefault(keys.row(row), -1))
                    .toArray();
            table.find(keys, found);
            table.assign(keys, assigned);

            assertThat(found).as("%s", types).isEqualTo(expected);
            Arrays.setAll(expected, row -> known.computeIfAbsent(keys.row(row), key -> assigned[row]));
            assertThat(assigned).as("%s", types).isEqualTo(expected);
        }
        Block stored = table.keys(0, table.size());
        assertThat(table.size()).isEqualTo(known.size());
        assertThat(known.values().stream().map(stored::row).toList().equals(List.copyOf(known.keySet())))
                .as("%s", types)
                .isTrue();
        return known;
    }

    private static List<DataType> someTypes(Random random) {
        return random.ints(1 + random.nextInt(3), 0, TYPES.size())
                .mapToObj(TYPES::get)
                .toList();
    }

    private static Block block(List<DataType> types, Random random, int spread, int rows) {
        return new Block(
                types.stream().map(type -> column(type, random, spread, rows)).toList(), rows);
    }

    private static Column column(DataType type, Random random, int spread, int rows) {
        if (random.nextInt(8) == 0) {
            return new ConstantColumn(flat(type, random, spread, 1), rows);
        }
        if (type.isNullable()) {
            boolean[] nulls = new boolean[rows];
            IntStream.range(0, rows).forEach(row -> nulls[row] = random.nextInt(4) == 0);
            return new NullableColumn(column(type.nonNull(), random, spread, rows), nulls);
        }
        if (type == Types.STRING && random.nextBoolean()) {
            int entries = 1 + random.nextInt(random.nextBoolean() ? 10 : 1000);
            return new DictionaryColumn(
                    (BytesColumn) flat(type, random, spread, entries),
                    random.ints(rows, 0, entries).toArray(),
                    rows);
        }
        return flat(type, random, spread, rows);
    }

    private static Column flat(DataType type, Random random, int spread, int rows) {
        return Column.of(
                type,
                random.ints(rows, 0, spread)
                        .mapToObj(seed -> value(type.nonNull(), seed))
                        .toArray());
    }

    private static Object value(DataType type, int seed) {
        if (type instanceof IntegerType integer) {
            return integer.isSigned() ? integer.wrap(seed - 2L) : integer.wrap(seed);
        }
        if (type instanceof ArrayType) {
            return Collections.nCopies(seed % 3, Integer.toString(seed / 3));
        }
        return type == Types.STRING ? "\0".repeat(seed % 19) + (seed < 19 ? "" : seed) : (Object) (seed - 2);
    }
}
