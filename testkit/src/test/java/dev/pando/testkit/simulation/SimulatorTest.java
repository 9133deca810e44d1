package dev.pando.testkit.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.ErrorCode;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SimulatorTest {
    /** Fails once it has stored the rows of steps 7 and 11. */
    private static final Workload FAILING = scenario -> {
        scenario.start(1, 2).executeOnAll("CREATE TABLE t (k UInt32, s String) ORDER BY k");
        scenario.length(30);
        scenario.operation(
                "insert",
                1,
                step -> step.execute("s1r2", "INSERT INTO t VALUES (%d, '<script>&')".formatted(step.number())));
        scenario.atRest(
                "no such pair",
                step -> assertThat(step.query(
                                "s1r2", "SELECT countIf(k = 7) * countIf(k = 11) FROM t", row -> row.getLong(0)))
                        .withFailMessage("There is <b>a pair")
                        .containsExactly(0L));
    };

    @Test
    void aFailureIsShrunkAndShownAndCanBeReplayed(@TempDir Path directory) {
        Simulator simulator = Simulator.of(FAILING).replayedBy((seed, steps) -> "again %d [%s]".formatted(seed, steps));
        assertThatThrownBy(() -> simulator.verify(5, 1, directory))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("again 5 []", "With 2 of its 30 steps", "again 5 [7,11]", "seed-5.html");
        assertThat(simulator.run(5, List.of(7, 11)).passed()).isFalse();
        assertThat(simulator.run(5, List.of(7, 12)).passed()).isTrue();
        assertThat(directory.resolve("seed-5.html"))
                .content(StandardCharsets.UTF_8)
                .contains(
                        "<th>s1r1</th><th>s1r2</th>",
                        "#11 INSERT INTO t VALUES (11, '&lt;script&gt;&amp;')",
                        "There is &lt;b&gt;a pair")
                .doesNotContain("<script", "<b>", "#12 ", "src=", "href=");
    }

    @Test
    void anErrorThatNoFaultExplainsFailsTheRunUnlessItIsExpected() {
        Workload mistaken = scenario -> {
            scenario.start(1, 1);
            scenario.operation("read", 1, step -> step.execute("s1r1", "SELECT * FROM absent"));
        };
        assertThat(Simulator.of(mistaken).run(1).toString()).contains("FAILED", "UNKNOWN_TABLE");
        assertThat(Simulator.of(scenario -> {
                            mistaken.declare(scenario);
                            scenario.expect(ErrorCode.UNKNOWN_TABLE);
                        })
                        .run(1)
                        .passed())
                .isTrue();
    }

    @Test
    void aStepThatNeverEndsFailsTheRun() {
        Outcome outcome = Simulator.of(scenario -> {
                    scenario.start(1, 1);
                    scenario.operation("dawdle", 1, step -> step.sleep(Duration.ofDays(1)));
                })
                .run(1);
        assertThat(outcome.toString()).contains("Steps do not end: [#1 dawdle");
    }

    @Test
    void aWorkloadWithoutAClusterOrAnOperationIsRefused() {
        assertThat(Simulator.of(scenario -> scenario.start(1, 1)).run(1).toString())
                .contains("declares no operation");
        assertThat(Simulator.of(Scenario::standardFaults).run(1).toString()).contains("has not started a cluster");
    }
}
