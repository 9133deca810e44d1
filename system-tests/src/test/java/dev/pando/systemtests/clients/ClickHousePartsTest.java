package dev.pando.systemtests.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.systemtests.support.HttpNode;
import dev.pando.systemtests.support.ReferenceServer;
import dev.pando.testkit.Mode;
import dev.pando.testkit.TestCluster;
import dev.pando.testkit.internal.sample.SampleColumns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Copies the folders of parts between Pando and real ClickHouse. */
class ClickHousePartsTest {
    private static final List<SampleColumns.Sample> SAMPLES = SampleColumns.all();
    private static final String COLUMNS = IntStream.range(0, SAMPLES.size())
            .mapToObj(i -> "c" + i + " " + SAMPLES.get(i).type())
            .collect(Collectors.joining(
                    ", ",
                    "(k UInt32, day Date, ",
                    ", rare UInt64, `rare text` String, rare_null Nullable(Int8), n Nested(a UInt8, b String))"));
    private static final String VALUES = SAMPLES.stream()
            .map(SampleColumns.Sample::value)
            .collect(
                    Collectors.joining(
                            ", ",
                            "k, toDate('2025-01-31') + k % 2, ",
                            ", if(k % 97 = 0, k, 0), if(k % 89 = 0, 'x', ''), if(k % 83 = 0, 1, NULL), range(k % 3), arrayMap(x -> toString(x), range(k % 3))"));

    @TempDir
    private static Path directory;

    private static ReferenceServer reference;
    private static HttpNode clickHouse;
    private static TestCluster cluster;
    private static HttpNode pando;

    @BeforeAll
    static void start() throws IOException {
        reference = new ReferenceServer(directory);
        clickHouse = reference.node();
        cluster = TestCluster.builder().shards(1).replicas(1).mode(Mode.REAL).start();
        pando = new HttpNode(cluster.node("s1r1").address());
    }

    @AfterAll
    static void stop() {
        if (reference != null) {
            reference.close();
        }
        if (cluster != null) {
            cluster.close();
        }
    }

    @Test
    void clickHouseTakesPartsOfEveryType() throws Exception {
        create(pando, "sent", "part_layout = 'clickhouse', index_granularity = 100");
        create(clickHouse, "sent", "index_granularity = 100");
        insert(pando, "sent", 0, 700);
        insert(pando, "sent", 700, 300);
        pando.run("OPTIMIZE TABLE sent PARTITION 202501 FINAL");
        move(pando, clickHouse, "sent");

        assertThat(clickHouse.run("CHECK TABLE sent SETTINGS check_query_single_value_result = 1"))
                .containsExactly("1");
        assertSameAnswers("sent", 1000);
        clickHouse.run("OPTIMIZE TABLE sent FINAL");
        assertSameAnswers("sent", 1000);
    }

    @Test
    void optimizeMakesAnAlteredTableOfAnotherLayoutFit() throws Exception {
        pando.run(
                "CREATE TABLE altered (k UInt32, day Date, old UInt8, gone String) ENGINE = MergeTree PARTITION BY toYYYYMM(day) ORDER BY (day, k)");
        pando.run("INSERT INTO altered SELECT number, '2025-01-31', number % 7, 'x' FROM numbers(1000)");
        pando.run("ALTER TABLE altered MODIFY SETTING part_layout = 'clickhouse'");
        pando.run("ALTER TABLE altered RENAME COLUMN old TO new");
        pando.run(
                "ALTER TABLE altered MODIFY COLUMN new String, DROP COLUMN gone, ADD COLUMN added UInt64 DEFAULT k * 2");
        String state = "SELECT part_layout, has_current_schema FROM system.parts WHERE table = 'altered' AND active";
        assertThat(pando.run(state)).containsExactly("columnar\t0");
        pando.run("OPTIMIZE TABLE altered FINAL");
        assertThat(pando.run(state)).containsExactly("clickhouse\t1");

        clickHouse.run(
                "CREATE TABLE altered (k UInt32, day Date, new String, added UInt64) ENGINE = MergeTree PARTITION BY toYYYYMM(day) ORDER BY (day, k)");
        move(pando, clickHouse, "altered");
        assertThat(clickHouse.run("CHECK TABLE altered SETTINGS check_query_single_value_result = 1"))
                .containsExactly("1");
        assertSameAnswers("altered", 1000);
    }

    @ParameterizedTest
    @CsvSource({"Wide, 0, columnar", "Compact, 1000000000, columnar", "Wide, 0, clickhouse"})
    void pandoTakesPartsOfEveryType(String kind, long wideFromBytes, String layout) throws Exception {
        String table = kind + "_" + layout;
        create(clickHouse, table, "index_granularity = 100, min_bytes_for_wide_part = " + wideFromBytes);
        create(pando, table, "part_layout = '" + layout + "'");
        insert(clickHouse, table, 0, 1000);
        clickHouse.run("DELETE FROM " + table + " WHERE k = 11");
        assertThat(clickHouse.run(
                        "SELECT DISTINCT part_type, serialization_kind FROM system.parts_columns WHERE active AND column = 'rare' AND table = '"
                                + table + "'"))
                .containsExactly(kind + "\tSparse");
        move(clickHouse, pando, table);
        assertSameAnswers(table, 999);
    }

    @Test
    void aggregateStatesAreRefusedByName() throws Exception {
        for (HttpNode node : List.of(clickHouse, pando)) {
            node.run("CREATE TABLE states (k UInt32, s AggregateFunction(sum, UInt64)) ENGINE = MergeTree ORDER BY k");
        }
        clickHouse.run("INSERT INTO states SELECT 1, sumState(number) FROM numbers(3)");
        String part = copy(clickHouse, pando, "states").get(0);
        assertThat(pando.post("ALTER TABLE states ATTACH PART '" + part + "'", Map.of())
                        .body())
                .contains("AggregateFunction", "NOT_IMPLEMENTED");
        assertThat(pando.run("SELECT name FROM system.detached_parts WHERE table = 'states'"))
                .containsExactly(part);
    }

    @Test
    void clickHouseRefusesPandosAggregateStates() throws Exception {
        String create =
                "CREATE TABLE own_states (k UInt32, s AggregateFunction(sum, UInt64)) ENGINE = MergeTree ORDER BY k";
        clickHouse.run(create);
        pando.run(create + " SETTINGS part_layout = 'clickhouse'");
        pando.run("INSERT INTO own_states SELECT 1, sumState(number) FROM numbers(3)");
        String part = copy(pando, clickHouse, "own_states").get(0);
        assertThat(clickHouse
                        .post("ALTER TABLE own_states ATTACH PART '" + part + "'", Map.of())
                        .body())
                .contains("PandoAggregateState");
        assertThat(clickHouse.run("SELECT count() FROM own_states")).containsExactly("0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    low_cardinality | PARTITION BY tag ORDER BY (tag, k)                                  | tag = 't1'
    nullable        | PARTITION BY odd ORDER BY (maybe, k)                                | odd IS NULL AND maybe > 150
    nullable_bounds | PARTITION BY isNull(odd) OR odd > 0 ORDER BY (odd, k)               | odd = 1
    expression      | PARTITION BY toMonday(day) ORDER BY (intDiv(k, 7), lower(text), -k) | intDiv(k, 7) = 20
    string          | PARTITION BY (text, k % 2) ORDER BY k                               | text = 'a/B 1'
    short_primary   | PRIMARY KEY tag ORDER BY (tag, k)                                   | tag = 't2'
    no_key          | ORDER BY tuple()                                                    | k = 150
    """)
    void clickHouseTakesPartsWithAnyKeyAndASkipIndex(String name, String keys, String condition) throws Exception {
        String table = "key_" + name;
        String create = """
        CREATE TABLE %s (k UInt32, day Date, tag LowCardinality(String), text String, maybe Nullable(Int32), odd Nullable(UInt8),
            INDEX by_k k TYPE minmax GRANULARITY 1)
        ENGINE = MergeTree %s SETTINGS allow_nullable_key = 1, index_granularity = 16""".formatted(table, keys);
        clickHouse.run(create);
        pando.run(create + ", part_layout = 'clickhouse'");
        pando.run("INSERT INTO " + table
                + " SELECT number AS n, toDate('2025-01-31') + n % 5, concat('t', toString(n % 3)),"
                + " concat('a/B ', toString(n % 2)), if(n % 5 = 0, NULL, n), if(n % 2 = 1, 1, NULL) FROM numbers(300)");
        move(pando, clickHouse, table);

        assertThat(clickHouse.run("CHECK TABLE " + table + " SETTINGS check_query_single_value_result = 1"))
                .containsExactly("1");
        for (String where : List.of("1", condition, "k BETWEEN 100 AND 120", "maybe IS NULL", "odd IS NULL")) {
            assertSameRows(table, where);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1_000_000_000})
    void pandoReadsTheCodecsThatItNames(int wideFromBytes) throws Exception {
        String table = "codecs_" + wideFromBytes;
        List<String> columns =
                new ArrayList<>(List.of("k UInt32", "text String CODEC(ZSTD(3))", "plain String CODEC(NONE)"));
        List<String> values = new ArrayList<>(List.of("number", "toString(number)", "toString(number)"));
        for (String codec : List.of("Delta", "DoubleDelta", "Gorilla", "Delta, ZSTD", "DoubleDelta, LZ4HC")) {
            for (String type : List.of("UInt8", "Int16", "UInt32", "Int64", "Nullable(Int32)", "Float32", "Float64")) {
                columns.add("c%d %s CODEC(%s)".formatted(columns.size(), type, codec));
                // Steady runs, and then steps of every size.
                values.add(
                        "if(number % 200 < 20, toInt64(intDiv(number, 3)), bitShiftRight(toInt64(cityHash64(number)), number % 64))");
            }
        }
        String create = "CREATE TABLE " + table + " (%s) ENGINE = MergeTree ORDER BY k";
        clickHouse.run(create.formatted(String.join(", ", columns))
                + " SETTINGS allow_suspicious_codecs = 1, index_granularity = 333, min_bytes_for_wide_part = "
                + wideFromBytes);
        pando.run(create.formatted(String.join(", ", columns).replaceAll(" CODEC\\(.*?\\)+", "")));
        clickHouse.run("INSERT INTO %s SELECT %s FROM numbers(1000)".formatted(table, String.join(", ", values)));
        move(clickHouse, pando, table);
        assertSameRows(table, "1");
    }

    @Test
    void anotherCodecIsRefusedByName() throws Exception {
        for (HttpNode node : List.of(clickHouse, pando)) {
            node.run("CREATE TABLE t64 (k UInt32, v UInt64 CODEC(T64, LZ4)) ENGINE = MergeTree ORDER BY k");
        }
        clickHouse.run("INSERT INTO t64 SELECT number, number FROM numbers(100)");
        String part = copy(clickHouse, pando, "t64").get(0);
        assertThat(refusal("t64", part)).contains("method T64", "UNKNOWN_COMPRESSION_METHOD");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1_000_000_000})
    void aDamagedPartIsRefusedAndChangesNothing(int wideFromBytes) throws Exception {
        String table = "damaged_" + wideFromBytes;
        String create = "CREATE TABLE " + table
                + " (k UInt32, tag LowCardinality(String), rare UInt64, list Array(String)) ENGINE = MergeTree ORDER BY k";
        pando.run(create);
        clickHouse.run(create + " SETTINGS index_granularity = 100, min_bytes_for_wide_part = " + wideFromBytes);
        clickHouse.run("INSERT INTO " + table
                + " SELECT number AS n, toString(n % 3), if(n % 97 = 0, n, 0), [toString(n)] FROM numbers(300)");
        String part = copy(clickHouse, pando, table).get(0);
        Path folder = detached(pando, table).resolve(part);
        List<Path> needed;
        try (Stream<Path> files = Files.list(folder)) {
            needed = files.filter(file ->
                            file.getFileName().toString().matches(".*\\.bin|data\\.cmrk4|count\\.txt|columns\\.txt"))
                    .toList();
        }
        assertThat(needed).hasSizeGreaterThan(3);
        for (Path file : needed) {
            byte[] whole = Files.readAllBytes(file);
            byte[] flipped = whole.clone();
            flipped[whole.length / 2] ^= 1;
            for (byte[] damaged : List.of(flipped, Arrays.copyOf(whole, whole.length / 2), new byte[0])) {
                Files.write(file, damaged);
                assertThat(refusal(table, part))
                        .as("%s of %d bytes", file, damaged.length)
                        .contains("Cannot attach");
            }
            Files.delete(file);
            assertThat(refusal(table, part)).as("without %s", file).contains("Cannot attach");
            Files.write(file, whole);
        }
        Files.writeString(folder.resolve("count.txt"), "0");
        assertThat(refusal(table, part)).contains("count.txt");

        Files.writeString(folder.resolve("count.txt"), "300");
        pando.run("ALTER TABLE %s ATTACH PART '%s'".formatted(table, part));
        assertSameRows(table, "1");
    }

    /** Returns the error of an ATTACH that must leave the table empty, and the part where it is. */
    private static String refusal(String table, String part) throws IOException, InterruptedException {
        String error = pando.post("ALTER TABLE %s ATTACH PART '%s'".formatted(table, part), Map.of())
                .body();
        assertThat(pando.run("SELECT count() FROM " + table)).as(error).containsExactly("0");
        assertThat(detached(pando, table).resolve(part)).as(error).isNotEmptyDirectory();
        return error;
    }

    private static void assertSameRows(String table, String condition) throws IOException, InterruptedException {
        String query = "SELECT * FROM %s WHERE %s ORDER BY k".formatted(table, condition);
        assertThat(pando.run(query)).as(query).isNotEmpty().isEqualTo(clickHouse.run(query));
    }

    private static Path detached(HttpNode node, String table) throws IOException, InterruptedException {
        return Path.of(
                node.run("SELECT data_paths[1] FROM system.tables WHERE name = '" + table + "'")
                        .get(0),
                "detached");
    }

    private static void create(HttpNode node, String table, String settings) throws IOException, InterruptedException {
        node.run("CREATE TABLE %s %s ENGINE = MergeTree PARTITION BY toYYYYMM(day) ORDER BY (day, k) SETTINGS %s"
                .formatted(table, COLUMNS, settings));
    }

    private static void insert(HttpNode node, String table, int first, int rows)
            throws IOException, InterruptedException {
        node.run("INSERT INTO %s SELECT %s FROM (SELECT toUInt32(number) AS k FROM numbers(%d, %d))"
                .formatted(table, VALUES, first, rows));
    }

    private static void move(HttpNode from, HttpNode to, String table) throws IOException, InterruptedException {
        for (String part : copy(from, to, table)) {
            to.run("ALTER TABLE %s ATTACH PART '%s'".formatted(table, part));
        }
    }

    private static List<String> copy(HttpNode from, HttpNode to, String table)
            throws IOException, InterruptedException {
        Path detached = detached(to, table);
        List<String> names = new ArrayList<>();
        for (String line : from.run("SELECT name, path FROM system.parts WHERE active AND table = '" + table + "'")) {
            String[] nameAndPath = line.split("\t", 2);
            Path target = Files.createDirectories(detached.resolve(nameAndPath[0]));
            try (Stream<Path> files = Files.list(Path.of(nameAndPath[1]))) {
                for (Path file : files.toList()) {
                    Files.copy(file, target.resolve(file.getFileName()));
                }
            }
            names.add(nameAndPath[0]);
        }
        return names;
    }

    private static void assertSameAnswers(String table, int rows) throws IOException, InterruptedException {
        String all = "SELECT * FROM " + table + " ORDER BY k";
        assertThat(pando.run(all)).hasSize(rows).isEqualTo(clickHouse.run(all));
        // This one goes through the partition's bounds, the primary index and the marks.
        assertSameRows(table, "day = '2025-01-31' AND k BETWEEN 450 AND 650");
    }
}
