package dev.pando.testkit.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LabTest {
    @TempDir
    Path directory;

    private Path file;

    @BeforeEach
    void writeFile() throws IOException {
        file = Files.writeString(
                directory.resolve("hits.csv"),
                IntStream.range(0, 3000)
                        .mapToObj(row -> row + "," + row % 7 + ",0.1\n")
                        .collect(Collectors.joining("", "id,<b>,cost\n", "")));
    }

    @Test
    void measuresEachCandidate() {
        LabReport report = Lab.of(file)
                .schema(
                        "CREATE TABLE hits (id UInt32, `<b>` UInt8, cost Float64) ENGINE = MergeTree ORDER BY id SETTINGS index_granularity = 100")
                .runs(1)
                .query("one", "SELECT sum(cost) FROM hits WHERE `<b>` = 6")
                .candidate(Candidate.named("default"))
                .candidate(Candidate.named("<i>")
                        .orderBy("`<b>`, id")
                        .granuleRows(500)
                        .layout("clickhouse"))
                .candidate(Candidate.named("plain").codec("NONE"))
                .run();

        assertThat(report.rows()).isEqualTo(3000);
        assertThat(report.candidates())
                .extracting(result -> result.queries().get(0).granules())
                .containsExactly(30L, 1L, 30L);
        assertThat(report.candidates().get(2).columnBytes().get("cost")).isGreaterThan(3000 * 8L);
        assertThat(report.candidates().get(2).queries().get(0).bytesRead()).isGreaterThan(3000 * 8L);
        assertThat(report.toHtml()).contains("&lt;i&gt;", "&lt;b&gt;").doesNotContain("<i>", "<b>");
        assertThat(report.toJson()).contains("\"granules\" : 30");
        assertThat(report.toTable()).containsPattern("one +30 +1 +0.03x +30 +1.00x");
    }

    @Test
    void answersThatDifferAreAnError() {
        Lab lab = Lab.of(file)
                .query("any row", "SELECT id FROM data LIMIT 1")
                .candidate(Candidate.named("up").orderBy("assumeNotNull(id)"))
                .candidate(Candidate.named("down").orderBy("-assumeNotNull(id)"));
        assertThatThrownBy(lab::run).hasMessageContainingAll("For any row", "'down'", "'up'");
    }
}
