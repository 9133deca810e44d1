package dev.pando.cli.internal.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.Configuration;
import dev.pando.Pando;
import dev.pando.core.PandoException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads and writes every type as ClickHouse did when {@code conformance/interchange/run} recorded it. */
class InterchangeTest {
    private static final Path RECORDED = Path.of("../conformance/interchange/recorded");

    private static Pando db;
    private static String structure;

    @BeforeAll
    static void open(@TempDir Path directory) throws IOException {
        db = Pando.open(
                Configuration.builder(directory).timeZone(ZoneOffset.UTC).build());
        db.execute("SET output_format_json_quote_denormals = 1, output_format_write_statistics = 0");
        structure = Files.readString(RECORDED.resolve("structure")).strip();
    }

    @AfterAll
    static void close() {
        db.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Native",
                "Parquet",
                "RowBinaryWithNamesAndTypes",
                "CSVWithNames",
                "TabSeparated",
                "Values",
                "JSON",
                "JSONEachRow",
                "JSONCompactStringsEachRow",
                "JSONColumns"
            })
    void bytesAreReadAndWrittenAsClickHouseHasThem(String format, @TempDir Path directory) throws IOException {
        Path theirs = RECORDED.resolve("rows." + format);
        Path ours = directory.resolve("rows." + format);
        Path text = directory.resolve("rows.tsv");
        copy(theirs, ours);
        copy(ours, text);

        assertThat(text).hasSameBinaryContentAs(RECORDED.resolve("rows.TabSeparated"));
        if (!format.matches("Native|Parquet")) {
            assertThat(ours).hasSameBinaryContentAs(theirs);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Native", "Parquet", "RowBinaryWithNamesAndTypes", "JSON", "JSONColumns"})
    void dataThatIsCutShortIsRefused(String format) throws IOException {
        byte[] whole = Files.readAllBytes(RECORDED.resolve("rows." + format));
        db.execute("CREATE OR REPLACE TABLE t (" + structure + ") ENGINE = Memory");
        for (int length : List.of(1, whole.length / 3, whole.length - 2)) {
            assertThatThrownBy(
                            () -> db.load("INSERT INTO t FORMAT " + format, new ByteArrayInputStream(whole, 0, length)))
                    .isInstanceOf(PandoException.class)
                    .hasMessageNotContaining("LOGICAL_ERROR");
        }
        db.load("INSERT INTO t FORMAT " + format, new ByteArrayInputStream(whole));
        assertThat(db.query("SELECT toInt32(count()) FROM t").toList()).containsExactly(List.of(3));
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "snappy", "gzip", "zstd", "lz4"})
    void parquetGivesTheColumnsThatAreAskedFor(String method, @TempDir Path directory) {
        String file = directory.resolve("a.parquet").toString();
        db.execute(
                "SELECT number AS n, toString(number) AS s FROM numbers(300) INTO OUTFILE ? SETTINGS output_format_parquet_compression_method = '"
                        + method + "'",
                file);

        assertThat(db.query("SELECT max(s) FROM file(?) WHERE n < 20", file).toList())
                .containsExactly(List.of("9"));
        assertThat(db.query("SELECT toInt32(count()) FROM file(?)", file).toList())
                .containsExactly(List.of(300));
        assertThatThrownBy(() -> db.execute("SELECT * FROM file(?, Parquet, 'N UInt8')", file))
                .hasMessageContaining("Cannot parse '256' as UInt8");
    }

    private static void copy(Path from, Path to) {
        db.execute("SELECT * FROM file(?, auto, ?) INTO OUTFILE ?", from.toString(), structure, to.toString());
    }
}
