package dev.pando.systemtests.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.systemtests.manual.Page.Sample;
import dev.pando.systemtests.support.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManualTest {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    @Test
    void everySampleRuns(@TempDir Path directory) throws IOException, InterruptedException {
        Path log = directory.resolve("log");
        ProcessBuilder runner = Jvm.of(SampleRunner.class, List.of(ROOT.toString()))
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        runner.environment()
                .putAll(Map.of(
                        "REPLICA",
                        "r1",
                        "PANDO_HOST",
                        "pando1",
                        "PANDO_SHARD",
                        "1",
                        "PANDO_SECRET",
                        "secret",
                        "PANDO_PASSWORD",
                        "password"));
        Process process = runner.start();
        try {
            int status = process.waitFor();
            assertThat(status).as(Files.readString(log)).isZero();
        } finally {
            process.destroyForcibly();
        }

        List<String> places = Page.all(ROOT).stream()
                .flatMap(page -> page.samples().stream())
                .filter(sample -> SampleRunner.isCode(sample) || SampleRunner.isConfiguration(sample))
                .map(Sample::place)
                .toList();
        assertThat(Files.readAllLines(log)).containsAll(places);
        assertThat(places).hasSizeGreaterThan(20);
    }

    @Test
    void everyLinkLeadsSomewhere() throws IOException {
        List<String> broken = new ArrayList<>();
        for (Page page : Page.all(ROOT)) {
            for (String link : page.links()) {
                String[] halves = link.split("#", 2);
                Path target = halves[0].isEmpty() ? page.file() : page.file().resolveSibling(halves[0]);
                if (!Files.exists(target)
                        || (halves.length == 2 && !Page.read(target).anchors().contains(halves[1]))) {
                    broken.add(ROOT.relativize(page.file()) + ": " + link);
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    @Test
    void theReadmeListsEveryPage() throws IOException {
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            assertThat(docs.map(file -> "docs/" + file.getFileName()).filter(name -> name.endsWith(".md")))
                    .isNotEmpty()
                    .isSubsetOf(Page.read(ROOT.resolve("README.md")).links());
        }
    }
}
