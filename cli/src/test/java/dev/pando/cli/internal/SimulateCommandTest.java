package dev.pando.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.testkit.simulation.Simulator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class SimulateCommandTest {
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private final ByteArrayOutputStream errors = new ByteArrayOutputStream();
    private final Console console =
            new Console(InputStream.nullInputStream(), output, new PrintStream(errors, true, UTF_8), false);

    @Test
    void aSeedHasTheSameHashInTwoJvms() throws IOException, InterruptedException {
        // Other identity hashes, heap, cores, zone and locale, none of which may matter.
        Process other = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+UnlockExperimentalVMOptions",
                        "-XX:hashCode=3",
                        "-Xmx300m",
                        "-XX:ActiveProcessorCount=1",
                        "-XX:TieredStopAtLevel=1",
                        "-Duser.timezone=Asia/Tokyo",
                        "-Duser.language=tr",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "simulate",
                        "--seed",
                        "3",
                        "--seeds",
                        "3")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            assertThat(Main.run(console, "simulate", "--seed", "3", "--seeds", "3"))
                    .isZero();
            assertThat(new String(other.getInputStream().readAllBytes(), UTF_8)).isEqualTo(output.toString(UTF_8));
            assertThat(other.waitFor()).isZero();
        } finally {
            other.destroyForcibly();
        }
        assertThat(output.toString(UTF_8).lines())
                .allMatch(line -> line.matches("seed [3-5] [0-9a-f]{16} ok .*, 200 operations, .*"));
        assertThat(output.toString(UTF_8).lines().map(line -> line.substring(7, 23)))
                .hasSize(3)
                .doesNotHaveDuplicates();
    }

    @Test
    void aFailureGivesStatusOneAndATimeline(@TempDir Path directory) {
        Simulator failing = Simulator.of(scenario -> {
            scenario.start(1, 1);
            scenario.operation("read", 1, step -> step.execute("s1r1", "SELECT * FROM absent"));
        });
        assertThat(new CommandLine(new SimulateCommand(console, layout -> failing))
                        .execute("--seeds", "2", "--report", directory.toString()))
                .isEqualTo(1);
        assertThat(output.toString(UTF_8).lines()).hasSize(2).allMatch(line -> line.contains("FAILED"));
        assertThat(errors.toString(UTF_8)).contains("Replay: ");
        assertThat(directory.resolve("seed-1.html")).isNotEmptyFile();
    }

    @Test
    void noSeedsAreRefused() {
        assertThat(Main.run(console, "simulate", "--seeds", "0")).isEqualTo(1);
        assertThat(errors.toString(UTF_8)).contains("--seeds must be at least 1");
    }
}
