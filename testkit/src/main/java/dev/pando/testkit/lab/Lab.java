package dev.pando.testkit.lab;

import dev.pando.Pando;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.jdk.JdkDisk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Loads one file for each candidate, checks that all give the same answers, and measures them. One thread uses it.
 *
 * <pre>{@code
 * LabReport report = Lab.of(Path.of("hits.csv"))
 *         .query("top", "SELECT url, count() FROM data GROUP BY url ORDER BY 2 DESC, 1 LIMIT 10")
 *         .candidate(Candidate.named("default"))
 *         .candidate(Candidate.named("by url").orderBy("url").codec("ZSTD(3)"))
 *         .run();
 * }</pre>
 */
public final class Lab {
    private final Path data;
    private final Map<String, String> queries = new LinkedHashMap<>();
    private final List<Candidate> candidates = new ArrayList<>();
    private Optional<String> schema = Optional.empty();
    private String format = "auto";
    private int runs = 5;
    private Consumer<String> progress = step -> {};

    private Lab(Path data) {
        this.data = data;
    }

    /** Starts with a file of any format that {@code file()} reads. */
    public static Lab of(Path data) {
        return new Lab(data);
    }

    /** Names the file's format, where its extension does not. */
    public Lab format(String name) {
        format = name;
        return this;
    }

    /** Gives a whole CREATE TABLE, or columns such as {@code id UInt32, url String}. Without a statement the table is {@code data}, and is unsorted. */
    public Lab schema(String sql) {
        schema = Optional.of(sql);
        return this;
    }

    /** Adds a query. One with a LIMIT needs an ORDER BY without ties, or candidates may rightly differ. */
    public Lab query(String name, String sql) {
        queries.put(name, sql);
        return this;
    }

    /** Adds a candidate. The first is what the others are compared with. */
    public Lab candidate(Candidate candidate) {
        candidates.add(candidate);
        return this;
    }

    /** Sets how often each query is timed, after as many runs to warm up: 5 by default. */
    public Lab runs(int count) {
        if (count < 1) {
            throw new PandoException(ErrorCode.BAD_ARGUMENTS, "A query must run at least once");
        }
        runs = count;
        return this;
    }

    /** Has a listener told of each step as it begins. */
    public Lab onProgress(Consumer<String> listener) {
        progress = listener;
        return this;
    }

    /**
     * Runs in a temporary directory, which it deletes.
     *
     * @throws PandoException INCORRECT_DATA, naming the query, if two candidates answer differently
     */
    public LabReport run() {
        if (candidates.isEmpty()) {
            throw new PandoException(ErrorCode.BAD_ARGUMENTS, "The lab has no candidate");
        }
        try {
            Path directory = Files.createTempDirectory("pando-lab-");
            try (Pando db = Pando.open(directory)) {
                return run(db);
            } finally {
                new JdkDisk().delete(directory);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private LabReport run(Pando db) {
        DataFile file = DataFile.of(db, data.toAbsolutePath(), format, schema);
        List<Trial> trials = IntStream.range(0, candidates.size())
                .mapToObj(i -> new Trial(db.newSession(), "candidate" + i, candidates.get(i), file))
                .toList();
        progress.accept("Warming up");
        trials.forEach(Trial::warmUp);
        for (Trial trial : trials) {
            progress.accept("Loading %s (%d of %d)".formatted(trial.name(), trials.indexOf(trial) + 1, trials.size()));
            trial.load();
        }
        progress.accept("Comparing all rows");
        requireSameAnswer(trials, "the whole table", file.digestQuery());
        queries.forEach((name, sql) -> {
            progress.accept("Running " + name);
            requireSameAnswer(trials, name, sql);
            // In alternation, so that the JIT and the machine's other load favour none.
            for (int run = -runs; run < runs; run++) {
                for (Trial trial : trials) {
                    trial.time(name, sql, run >= 0);
                }
            }
        });
        return new LabReport(
                data.getFileName().toString(),
                trials.get(0).rows(),
                trials.stream().map(Trial::result).toList());
    }

    private static void requireSameAnswer(List<Trial> trials, String name, String sql) {
        List<String> answers = trials.stream().map(trial -> trial.answer(sql)).toList();
        for (int i = 1; i < trials.size(); i++) {
            if (!answers.get(i).equals(answers.get(0))) {
                throw new PandoException(
                        ErrorCode.INCORRECT_DATA,
                        "For %s, '%s' gives %s, but '%s' gives %s"
                                .formatted(
                                        name,
                                        trials.get(i).name(),
                                        answers.get(i),
                                        trials.get(0).name(),
                                        answers.get(0)));
            }
        }
    }
}
