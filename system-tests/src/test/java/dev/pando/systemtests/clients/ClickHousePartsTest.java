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
        Path detached = Path.of(
                to.run("SELECT data_paths[1] FROM system.tables WHERE name = '" + table + "'")
                        .get(0),
                "detached");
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
        String range = "SELECT * FROM " + table + " WHERE day = '2025-01-31' AND k BETWEEN 450 AND 650 ORDER BY k";
        assertThat(pando.run(range)).isNotEmpty().isEqualTo(clickHouse.run(range));
    }
}
