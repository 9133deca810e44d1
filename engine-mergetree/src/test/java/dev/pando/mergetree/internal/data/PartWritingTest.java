package dev.pando.mergetree.internal.data;

import static dev.pando.mergetree.internal.data.TableOfParts.assertFails;
import static dev.pando.mergetree.internal.encoding.RandomColumns.valuesOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.type.Types;
import dev.pando.mergetree.internal.encoding.RandomColumns;
import dev.pando.mergetree.internal.state.MergeOptions;
import dev.pando.mergetree.internal.state.Recipe;
import dev.pando.mergetree.internal.state.WrittenPart;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartWritingTest extends PartsTestBase {
    @Test
    void everyTypeSurvivesInsertMergeAndDelete() {
        List<String> types = RandomColumns.EVERY_TYPE;
        List<String> names =
                IntStream.range(0, types.size()).mapToObj(i -> "c" + i).toList();
        table.create(
                "k UInt32; "
                        + IntStream.range(0, types.size())
                                .mapToObj(i -> names.get(i) + " " + types.get(i))
                                .collect(Collectors.joining("; ")),
                "",
                "k",
                "index_granularity=70");
        RandomColumns random = new RandomColumns(3);
        List<Column> columns = new ArrayList<>(table.history.current().storedFields().stream()
                .map(field -> random.column(field.type(), 900))
                .toList());
        columns.set(0, new LongColumn(Types.UINT32, LongStream.range(0, 900).toArray()));
        Block rows = new Block(columns, 900);
        for (int part = 0; part < 3; part++) {
            int offset = part;
            table.insert(rows.take(
                    IntStream.range(0, 300).map(i -> 3 * (299 - i) + offset).toArray(), 300));
        }

        table.merge();
        table.mutate(delete("k >= 800"));
        table.reopen();

        Block read = table.read(String.join("; ", names), "");
        for (int i = 0; i < types.size(); i++) {
            assertThat(valuesOf(read.column(i)))
                    .as(types.get(i))
                    .isEqualTo(valuesOf(rows.column(i + 1).slice(0, 800)));
        }
    }

    @Test
    void bytesDependNeitherOnThreadsNorOnTheOrderOfColumns() {
        table.create("k UInt32; s String; f Float64", "", "k");
        WrittenPart alone = table.insert(100_000, "n * 7919 % 1000; toString(n * n); n / 8", "max_threads=1")
                .get(0);
        table.alterColumn("f", "f Float64");

        WrittenPart together = table.insert(100_000, "n / 8; n * 7919 % 1000; toString(n * n)", "max_threads=4")
                .get(0);

        assertThat(together.checksum()).isEqualTo(alone.checksum());
        Recipe merge = new Recipe.Merge(table.parts, 1, MergeOptions.NONE);
        assertThat(table.follow(merge, 1).orElseThrow().checksum())
                .isEqualTo(table.follow(merge, 4).orElseThrow().checksum());
    }

    @Test
    void aSmallPartIsOneFileAndALargeColumnHasItsOwn() throws IOException {
        table.create("k UInt32; s String", "", "k");

        assertThat(table.filesOf(table.insert(100, "n; toString(n)").get(0))).containsExactly("part.pando");
        WrittenPart large = table.insert(100_000, "n; toString(n * n)").get(0);
        assertThat(table.filesOf(large)).containsExactly("1.data", "part.pando");
        Path directory = table.directoryOf(large);
        assertThat(large.bytesOnDisk())
                .isEqualTo(Files.size(directory.resolve("1.data")) + Files.size(directory.resolve("part.pando")));
    }

    /** The example of docs/formats/part.md. A change here needs a new format version. */
    @Test
    void theFormatStaysAsDocumented() throws IOException {
        table.create("id UInt32; name String", "", "id");

        WrittenPart part = table.insert(
                        Block.of(Column.of(Types.UINT32, 12, 10, 11), Column.of(Types.STRING, "ab", "ab", "c")))
                .get(0);

        try (InputStream golden = getClass().getResourceAsStream("example-part.hex")) {
            assertThat(HexFormat.of()
                            .formatHex(
                                    Files.readAllBytes(table.directoryOf(part).resolve("part.pando"))))
                    .isEqualTo(new String(golden.readAllBytes(), UTF_8).replace("\n", ""));
        }
    }

    @Test
    void granulesOfHugeRowsEndEarlyThroughMergesAndDeletes() {
        table.create("k UInt32; s String", "", "k", "index_granularity_bytes=10000");
        String value = "'" + "x".repeat(1000) + "'";
        table.insert(100, "2 * n; " + value);
        assertThat(table.select("k", "k = 50", "max_rows_to_read=10")).containsExactly("50");

        table.insert(100, "2 * n + 1; " + value);
        table.merge();
        assertThat(table.select("k", "k = 55", "max_rows_to_read=10")).containsExactly("55");

        table.mutate(delete("k < 3"));
        assertThat(table.select("k", "k = 55", "max_rows_to_read=10")).containsExactly("55");
    }

    @Test
    void partsComeInTheOrderThatTheirPartitionsFirstOccur() {
        table.create("p Int16; v UInt8", "p", "v");

        assertThat(table.insert(7, "5 - n % 3 * 5; 9 - n"))
                .extracting(WrittenPart::partitionId)
                .containsExactly("5", "0", "-5");
        assertThat(table.select("v; _partition_id; _part", "p = 5"))
                .containsExactly("3 5 5_1_1_0", "6 5 5_1_1_0", "9 5 5_1_1_0");
        assertThat(table.operations
                        .statistics(table.parts.get(0).files())
                        .partition()
                        .value()
                        .row(0))
                .containsExactly(-5);
    }

    @Test
    void tooManyPartitionsAreRefused() {
        table.create("p UInt32", "p", "");

        assertFails(ErrorCode.TOO_MANY_PARTS, () -> table.insert(101, "n"));
        assertFails(ErrorCode.TOO_MANY_PARTS, () -> table.insert(3, "n", "max_partitions_per_insert_block=2"));
        assertThat(table.insert(2, "n", "max_partitions_per_insert_block=2")).hasSize(2);
        assertThat(table.insert(101, "n", "max_partitions_per_insert_block=0")).hasSize(101);
    }

    /** The ids are the ones that ClickHouse 26.7 gives. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            UInt8               | 1                                      | ""   | all
            Date                | '2024-02-29'                           | v    | 20240229
            Date32              | '1960-01-02'                           | v    | -3652
            Nullable(Date)      | '2020-01-01'                           | v    | 18262
            UInt64              | 18446744073709551615                   | v    | 18446744073709551615
            Int8                | -1                                     | v; w | -1-7
            IPv4                | '1.2.3.4'                              | v    | 16909060
            Enum8('a' = -1)     | 'a'                                    | v    | -1
            String              | 'eu'                                   | v    | 6723087e83ca1d71525b3a74c779f913
            String              | 'us/east'                              | v    | f0dd6fbf09b5e501b94c31b736e4c360
            String              | 'eu'                                   | v; w | 891666ea6346fde3e0e59dd5c9149128
            FixedString(3)      | 'eu'                                   | v    | 662ed001a42e0bd57793ca81e4510a11
            Nullable(UInt8)     | NULL                                   | v    | 2b16b490a87466b6a6d34fd9027f3c3d
            Float32             | 1.5                                    | v    | 11876ff8640afac37203e8651c527cea
            Decimal(9, 2)       | 1.5                                    | v    | 5a693d6b11ee645c737d2fa6e60e123c
            Decimal(18, 2)      | -1.5                                   | v    | 35984de535e6addf8a21da99caac2532
            Decimal(30, 2)      | -1.5                                   | v    | c43de2e2687d1c2111303224163d2539
            DateTime64(3)       | '2020-01-01 00:00:00'                  | v    | 1a7a872a0b3669f92ed4fddc3d5d9885
            UUID                | '01234567-89ab-cdef-0011-223344556677' | v    | a9d8ceafcf4310ebb5d627298e442431
            IPv6                | '1::2'                                 | v    | d7c5df6c59026bf8cfcc8a49f391f43b
            Array(UInt8)        | [1, 2]                                 | v    | 3f00cdd1684ab009c87e93c9e33ec12e
            Tuple(Int8, String) | (-1, 'a')                              | v    | bf310f5c77e1a6f17b9e2b6726561ce9
            Map(String, UInt8)  | map('a', 1)                            | v    | f4fa0cf4ef2d724ab210068ae40f91ad
            IPv4                | '1.2.3.4'                              | v; toString(w) | b2c7f38a112660566d3803ab0f73e02c
            Date                | '2020-01-01'                           | v; toString(w) | 25db2f517ed916e86d9a8c76c4243b69
            """)
    void partitionIdsAreClickHouses(String type, String value, String key, String id) {
        table.create(
                "v " + type + "; w UInt8", key, "", "allow_nullable_key=1", "allow_floating_point_partition_key=1");

        assertThat(table.insert(1, value + "; 7").get(0).partitionId()).isEqualTo(id);
    }

    @Test
    void aStatementNamesAPartitionByValuesThatFitTheKey() {
        table.create("d Date; p UInt8", "d; p", "");
        TableDefinition definition = table.history.current();
        Expression.Constant day = Expression.Constant.of(Types.STRING, "2024-03-04");

        assertThat(table.operations.partitionId(definition, List.of(day, Expression.Constant.of(Types.UINT16, 3))))
                .isEqualTo("20240304-3");
        assertFails(ErrorCode.INVALID_PARTITION_VALUE, () -> table.operations.partitionId(definition, List.of(day)));
        for (Expression.Constant misfit :
                List.of(Expression.Constant.of(Types.UINT16, 259), Expression.Constant.of(Types.STRING, "259"))) {
            assertFails(
                    ErrorCode.INVALID_PARTITION_VALUE,
                    () -> table.operations.partitionId(definition, List.of(day, misfit)));
        }
    }
}
