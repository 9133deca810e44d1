package dev.pando.mergetree.internal.data;

import static dev.pando.mergetree.internal.data.TableOfParts.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.Block;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.definition.TableKeys;
import dev.pando.core.internal.storage.Scan;
import dev.pando.core.internal.storage.ScanRequest;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScanTest extends PartsTestBase {
    private void createEvents(String orderBy) {
        table.create("ts DateTime; site UInt16; path String; v UInt32", "toYYYYMM(ts)", orderBy, "index_granularity=8");
        table.insert(
                1000,
                "toDateTime('2024-01-30 00:00:00') + intDiv(n, 10) * 3600; n % 10; concat('/p', toString(n % 3)); n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            site; ts        | site = 4                                                      | 100 | 128
            site; ts        | site IN (1, 8)                                                | 200 | 250
            site; ts        | site > 2.5 AND site < 3.5                                     | 100 | 128
            site; ts        | site = 65540 OR site < -1                                     | 0   | 1
            site; ts        | NOT (site > 0 AND site <= 8)                                  | 200 | 250
            site; ts        | -site > -1                                                    | 100 | 128
            site; ts        | site = 4 AND toDate(ts) = '2024-01-31'                        | 24  | 40
            site; ts        | site = 4 AND ts >= '2024-02-03 00:00:00'                      | 4   | 24
            site; v         | (site, v) IN ((1, 11), (1, 21))                               | 2   | 40
            site; v         | (site, v) > (9, 0)                                            | 100 | 128
            path; v         | v = 500                                                       | 1   | 100
            path            | path LIKE '/p1%'                                              | 333 | 370
            path            | NOT startsWith(path, '/p')                                    | 0   | 1
            toDate(ts)      | ts > '2024-01-31 02:00:00' AND ts < '2024-01-31 05:00:00'     | 20  | 260
            intHash32(v)    | v IN (5, 900)                                                 | 2   | 48
            """)
    void thePrimaryKeyPrunes(String orderBy, String filter, int matches, int mostRead) {
        createEvents(orderBy);

        assertThat(table.select("v", filter, "force_primary_key=1", "max_rows_to_read=" + mostRead))
                .hasSize(matches);
    }

    @Test
    void partitionsArePrunedByValueAndByColumn() {
        createEvents("site");

        assertThat(table.select("v", "toYYYYMM(ts) = 202402", "force_index_by_date=1", "max_rows_to_read=520"))
                .hasSize(520);
        assertThat(table.select("v", "ts < '2024-02-01'", "force_index_by_date=1", "max_rows_to_read=480"))
                .hasSize(480);
        assertThat(table.select("v", "ts > '2024-02-20'", "max_rows_to_read=1")).isEmpty();
    }

    @Test
    void settingsRefuseWhatIsNotPruned() {
        createEvents("site; ts");

        assertFails(ErrorCode.INDEX_NOT_USED, () -> table.select("v", "", "force_primary_key=1"));
        assertFails(
                ErrorCode.INDEX_NOT_USED, () -> table.select("v", "site = 4 OR path = '/p1'", "force_primary_key=1"));
        assertFails(ErrorCode.INDEX_NOT_USED, () -> table.select("v", "site = 1", "force_index_by_date=1"));
        assertFails(
                ErrorCode.TOO_MANY_ROWS,
                () -> table.select("v", "site = 1", "use_primary_key=0", "max_rows_to_read=999"));
        assertFails(
                ErrorCode.TOO_MANY_ROWS,
                () -> table.select(
                        "v",
                        "toYYYYMM(ts) = 1",
                        "use_partition_pruning=0",
                        "use_primary_key=0",
                        "max_rows_to_read=999"));
    }

    /** The counts are the ones that ClickHouse 26.7 gives. */
    @Test
    void aSampleIsAFixedSliceOfTheKey() {
        List<String> key = List.of("intHash32(user)");
        table.create(TableOfParts.definition("user UInt64", "", "", "index_granularity=16").toBuilder()
                .keys(new TableKeys(List.of(), key, key, Optional.of(key.get(0))))
                .build());
        table.insert(2000, "n % 500");

        assertThat(sample(1, 10, 0, "max_rows_to_read=200").rowCount()).isEqualTo(152);
        assertThat(sample(1, 2, 0).rowCount()).isEqualTo(944);
        assertThat(sample(1, 2, 1).rowCount()).isEqualTo(1056);
        assertThat(sample(1, 2, 2).rowCount()).isZero();
        assertThat(sample(1, 1, 0).rowCount()).isEqualTo(2000);
        assertThat(sample(200, 1, 0).rowCount()).isEqualTo(152);
        assertThat(sample(1, 4, 0).row(0)).containsExactly(4.0);

        createEvents("site");
        assertFails(ErrorCode.SAMPLING_NOT_SUPPORTED, () -> sample(1, 2, 0));
    }

    @Test
    void readersShareTheRowsOut() {
        table.create("k UInt64", "", "k");
        table.insert(400_000, "n");

        try (Scan scan =
                table.operations.scan(table.parts, table.history, table.request("k", "k % 2 = 1", Optional.empty()))) {
            assertThat(scan.parallelism()).isGreaterThan(2);
            List<Block> shares = table.workers(3)
                    .map(List.of(1, 2, 3), reader -> scan.newReader().readAll());

            LongColumn all = (LongColumn) Block.concatenate(shares).column(0);
            assertThat(Arrays.stream(all.values(), 0, all.size()).sorted().toArray())
                    .isEqualTo(LongStream.range(0, 200_000).map(i -> 2 * i + 1).toArray());
        }
    }

    @Test
    void aQueryThatAnAlterOvertookGetsItsOwnTypesOrAClearError() {
        table.create("k UInt8; v UInt8", "", "k");
        table.insert(2, "n; n + 5");
        ScanRequest request = table.request("v", "v > 5", Optional.empty());

        table.alterColumn("v", "v UInt64");
        assertThat(table.read(request).column(0)).hasToString("UInt8[6]");

        table.alterColumn("v", "");
        assertFails(ErrorCode.NO_SUCH_COLUMN_IN_TABLE, () -> table.read(request));
    }

    private Block sample(int size, int denominator, int offset, String... settings) {
        IntFunction<ScanRequest.Ratio> ratio =
                value -> new ScanRequest.Ratio(BigInteger.valueOf(value), BigInteger.valueOf(denominator));
        return table.read(table.request(
                "_sample_factor",
                "",
                Optional.of(new ScanRequest.Sample(ratio.apply(size), ratio.apply(offset))),
                settings));
    }

    @Test
    void virtualColumnsSayWhereARowIs() {
        table.create("k UInt32; e Enum8('a' = 1)", "k % 2; e", "k", "index_granularity=2");
        table.insert(10, "n; 'a'");
        table.alterColumn("e", "e Enum8('a' = 1, 'b' = 2)");

        assertThat(table.select("k; _part_index; _part_offset; _partition_value", "k >= 7"))
                .containsExactly("8 0 4 [0, a]", "7 1 3 [1, a]", "9 1 4 [1, a]");
        assertThat(table.select("k", "_part_offset = 2 AND _partition_value.1 = 1"))
                .containsExactly("5");
    }
}
