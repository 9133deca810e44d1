package dev.pando.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.testkit.simulation.Simulator;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExamplesTest {
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final PrintStream out = new PrintStream(printed, true, UTF_8);

    @Test
    void embeddingReadsBackWhatItWrote(@TempDir Path directory) {
        Embedding.run(directory, out);

        assertThat(printed.toString(UTF_8).lines())
                .containsExactly(
                        "counter 7 has 2 hits",
                        "part 202501_1_1_0 has 1 row",
                        "part 202502_2_2_0 has 1 row",
                        "scanned [-3.5]",
                        "scanned [1.5]");
    }

    @Test
    void theApplicationsPrintTheirAnswers(@TempDir Path directory) throws SQLException {
        AccessLog.run(directory.resolve("log"), out);
        Signal.run(directory.resolve("signal"), out);
        JdbcOrders.run(out);

        assertThat(printed.toString(UTF_8).lines())
                .containsExactly(
                        "100000 requests are on disk",
                        "Page[path=/pay, requests=25000, slowestMillis=96, statuses=[200, 500]]",
                        "a peak of 1.00 V, found by reading 8192 samples",
                        "202501: 309.69",
                        "202502: 279.72");
    }

    @Test
    void twoReplicasHoldTheSamePart(@TempDir Path directory) {
        TwoReplicas.run(directory, out);

        List<String> parts = printed.toString(UTF_8).lines().toList();
        assertThat(parts).hasSize(2).containsOnly(parts.get(0));
        assertThat(parts.get(0)).matches("all_0_0_0 [0-9a-f]{32}");
    }

    @Test
    void theLogicalSchemeGivesReplicasTheSameRows(@TempDir Path directory) {
        LogicalScheme.run(directory, out);

        assertThat(printed.toString(UTF_8).lines())
                .containsExactly(
                        "s1r1 has 400 rows",
                        "s1r2 has 400 rows",
                        "s2r1 has 400 rows",
                        "s2r2 has 400 rows",
                        "partitions that differ: []");
    }

    @Test
    void thePhysicalSchemeGivesReplicasTheSamePart(@TempDir Path directory) {
        PhysicalScheme.run(directory, out);

        List<String> lines = printed.toString(UTF_8).lines().toList();
        assertThat(lines)
                .hasSize(8)
                .startsWith("s1r1 has 400 rows", "s1r2 has 400 rows", "s2r1 has 400 rows", "s2r2 has 400 rows");
        assertThat(lines.get(4)).isEqualTo(lines.get(5)).isNotEqualTo(lines.get(6));
        assertThat(lines.get(6)).isEqualTo(lines.get(7));
    }

    @Test
    void bothLayoutsGiveTheSameAnswer(@TempDir Path directory) {
        CustomLayout.run(directory, out);

        assertThat(printed.toString(UTF_8).lines().map(line -> line.replaceAll("\\d+ bytes, ", "")))
                .containsExactly("rows: 10000 open orders", "columnar: 10000 open orders");
    }

    @Test
    void repeatedOrdersAreSafeOnlyWithDeduplication(@TempDir Path directory) {
        Simulator.of(SimulatedOrders.orders(/* deduplicates= */ true)).verify(1, 2, directory);
        Simulator careless = Simulator.of(SimulatedOrders.orders(/* deduplicates= */ false));
        assertThat(LongStream.rangeClosed(1, 50)
                        .mapToObj(careless::run)
                        .flatMap(outcome -> outcome.failure().stream())
                        .findFirst()
                        .orElseThrow())
                .hasMessage("An order is doubled");
    }
}
