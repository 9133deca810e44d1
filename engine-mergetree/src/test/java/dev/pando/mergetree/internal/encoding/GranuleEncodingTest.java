package dev.pando.mergetree.internal.encoding;

import static dev.pando.mergetree.internal.encoding.RandomColumns.valuesOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ConstantColumn;
import dev.pando.core.column.DictionaryColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.analyzer.TypeResolver;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class GranuleEncodingTest {
    private static final int ROWS = 8192;

    static List<String> types() {
        return RandomColumns.EVERY_TYPE;
    }

    @ParameterizedTest
    @MethodSource("types")
    void valuesComeBackAndBytesDependOnThemAlone(String name) {
        DataType type = TypeResolver.resolve(name).plain();
        GranuleEncoder usedEncoder = new GranuleEncoder(Optional.empty());
        GranuleDecoder decoder = new GranuleDecoder(Optional.empty());
        for (int seed = 0; seed < 120; seed++) {
            int rows = seed % 3 == 0 ? seed / 3 : 100 + 7 * seed;
            Column column = new RandomColumns(seed).column(type, rows);
            byte[] bytes = encode(usedEncoder, column);

            ByteReader in = new ByteReader(bytes);
            Column decoded = decoder.read(in, type, rows);

            assertThat(in.remaining()).isZero();
            assertThat(valuesOf(decoded)).as("seed %d", seed).isEqualTo(valuesOf(column));
            // The decoded column has dictionaries where the first was flat, and other values under its NULLs.
            assertThat(encode(new GranuleEncoder(Optional.empty()), decoded))
                    .as("seed %d", seed)
                    .isEqualTo(bytes);
        }
    }

    @Test
    void constantsAndUntidyDictionariesEncodeAsTheirFlatForms() {
        BytesColumn entries = (BytesColumn) Column.of(Types.STRING, "unused", "b", "a", "b");
        for (Column compact : List.of(
                new DictionaryColumn(entries, new int[] {3, 2, 1, 1, 2}, 5),
                new DictionaryColumn(entries, new int[] {3, 1}, 2),
                new ConstantColumn(Column.of(Types.STRING, "same"), 100),
                Column.ofDefault(Types.nullable(Types.INT32), 100))) {
            assertThat(encode(new GranuleEncoder(Optional.empty()), compact))
                    .isEqualTo(encode(new GranuleEncoder(Optional.empty()), compact.flat()));
        }
    }

    @Test
    void everyWidthUnpacksUpToTheLastByteOfTheArray() {
        Random random = new Random(1);
        for (int width = 1; width <= 64; width++) {
            for (int count = 1; count < 80; count++) {
                int shift = 64 - width;
                long[] values = random.longs(count).map(value -> value >> shift).toArray();
                ByteWriter out = new ByteWriter();
                BitPacking.write(out, values, count);
                long[] read = new long[count];
                BitPacking.read(new ByteReader(out.toByteArray()), read, count);
                assertThat(read).isEqualTo(values);
            }
        }
    }

    @Test
    void aNullHidesTheDefault() {
        DataType type = Types.nullable(Types.INT32);
        byte[] bytes = encode(new GranuleEncoder(Optional.empty()), Column.of(type, 7, null, 9));

        NullableColumn decoded =
                (NullableColumn) new GranuleDecoder(Optional.empty()).read(new ByteReader(bytes), type, 3);

        assertThat(decoded.values().get(1)).isEqualTo(0);
    }

    @Test
    void eachShapeGetsTheEncodingThatSuitsIt() {
        Random random = new Random(2);
        long[] users = random.longs(200).toArray();
        assertChosen(IntegerEncoder.PACKED, 4, row -> 42);
        assertChosen(IntegerEncoder.PACKED, ROWS * 10 / 8 + 16, row -> 1_000_000 + random.nextInt(1024));
        assertChosen(IntegerEncoder.DELTA, ROWS * 2 / 8 + 16, row -> 1_700_000_000L + 60L * row + random.nextInt(2));
        assertChosen(IntegerEncoder.RUNS, 100, row -> users[row / 1000]);
        assertChosen(IntegerEncoder.SPARSE, 1000, row -> row % 100 == 7 ? random.nextLong() : 0);
        assertChosen(IntegerEncoder.DICTIONARY, ROWS + 2000, row -> users[random.nextInt(200)]);
    }

    private static void assertChosen(int encoding, int mostBytes, IntToLongFunction value) {
        byte[] bytes = encode(
                new GranuleEncoder(Optional.empty()),
                new LongColumn(
                        Types.INT64, IntStream.range(0, ROWS).mapToLong(value).toArray()));
        assertThat((int) bytes[0]).isEqualTo(encoding);
        assertThat(bytes.length).isLessThanOrEqualTo(mostBytes);
    }

    private static byte[] encode(GranuleEncoder encoder, Column column) {
        ByteWriter out = new ByteWriter();
        encoder.write(out, column);
        return out.toByteArray();
    }
}
