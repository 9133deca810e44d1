package dev.pando.benchmarks;

import dev.pando.Pando;
import dev.pando.benchmarks.Rivals.Question;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Runs the workload on one Pando node, on ClickHouse and on DuckDB in alternation. It prints the figures, writes them as
 * Markdown and as a chart, and then fails if any answer differed.
 */
public final class OneNode {
    private static final List<String> DEFAULT_QUERIES = List.of("scan_sums", "key_range", "group_medium_int");

    private final Rivals rivals;
    private final StringBuilder report = new StringBuilder();

    private OneNode(Rivals rivals) {
        this.rivals = rivals;
    }

    /** Takes the benchmarks' directory, the data directory, and {@code all}, {@code others} or the names of queries. */
    public static void main(String[] arguments) throws IOException {
        Workload workload = new Workload(Path.of(arguments[0]), Path.of(arguments[1]));
        List<String> names =
                arguments.length == 2 ? DEFAULT_QUERIES : List.of(arguments).subList(2, arguments.length);
        requireKnown(workload, names);
        workload.inScratchDirectory(scratch -> {
            try (Contender pando = new PandoContender(Pando.open(scratch.resolve("pando")));
                    Contender clickHouse = new ClickHouseContender(workload, scratch.resolve("clickhouse"));
                    DuckDb duckDb = new DuckDb(scratch.resolve("tables.duckdb"))) {
                OneNode benchmark = new OneNode(new Rivals(pando, clickHouse, duckDb));
                benchmark.print("Pando on Java %s beside ClickHouse %s and DuckDB %s, each on %d threads.%n"
                        .formatted(
                                Runtime.version(),
                                clickHouse.run("SELECT version()").rows().strip(),
                                duckDb.run("SELECT version()").rows().strip(),
                                Runtime.getRuntime().availableProcessors()));
                benchmark.run(workload, names, pando);
            }
        });
    }

    private static void requireKnown(Workload workload, List<String> names) throws IOException {
        List<String> known = new ArrayList<>(List.of("all", "others"));
        known.addAll(workload.queries().keySet());
        known.addAll(workload.otherQueries().keySet());
        for (String name : names) {
            if (!known.contains(name)) {
                throw new IllegalArgumentException("There is no query %s, only %s".formatted(name, known));
            }
        }
    }

    private void run(Workload workload, List<String> names, Contender pando) throws IOException {
        boolean isAll = names.contains("all");
        List<Question> queries =
                choose(workload.queries(), name -> isAll || names.contains(name), workload.duckDbQueries());
        List<Question> others = choose(
                workload.otherQueries(), name -> isAll || names.contains("others") || names.contains(name), Map.of());
        Writes writes = new Writes(workload, rivals, /* hasDuckDb= */ !queries.isEmpty());
        System.err.println("Loading ...");
        if (isAll) {
            writes.loadCsvAndMerge();
            writes.update();
            writes.loadNative();
            writes.loadNative();
            writes.loadCsv();
        }
        writes.loadCsvAndMerge();
        print("""
    %s rows. The files are in the page cache, DuckDB has its buffer pool too, and no engine caches results.
    A ratio is Pando's median over the peer's. In brackets are the 10th and 90th percentiles of the ratios of single rounds.
    """.formatted(pando.run("SELECT count() FROM visits").rows().strip()));
        ComparisonTable ofQueries = measure("queries, median ms", queries);
        measure("other queries, median ms", others);
        if (isAll) {
            writes.update();
        }
        print(writes.table().toMarkdown());
        rivals.excusedDifferences()
                .forEach(line ->
                        print(line + ". The two define the function differently, and agree by ClickHouse's rule.\n"));
        rivals.disagreements().forEach(line -> print("WRONG: " + line + "\n"));
        if (rivals.disagreements().isEmpty()) {
            print("The answers agree.\n");
        }
        save(workload.benchmarks().resolve("target"), isAll ? "one-node" : "one-node-chosen", ofQueries);
        if (!rivals.disagreements().isEmpty()) {
            throw new IllegalStateException("The answers differ: " + rivals.disagreements());
        }
    }

    private static List<Question> choose(
            Map<String, String> queries, Predicate<String> isChosen, Map<String, String> ofDuckDb) {
        List<Question> chosen = new ArrayList<>();
        queries.forEach((name, sql) -> {
            if (isChosen.test(name)) {
                chosen.add(new Question(
                        name,
                        sql,
                        Optional.ofNullable(ofDuckDb.get(name)),
                        Optional.ofNullable(ofDuckDb.get(name + " by ClickHouse's rule"))));
            }
        });
        return chosen;
    }

    private ComparisonTable measure(String title, List<Question> questions) throws IOException {
        List<Comparison> rows = new ArrayList<>();
        // All are warmed up before any is measured, so each runs on code that was compiled for the whole mix.
        for (Question question : questions) {
            rows.add(rivals.warmUp(question));
        }
        for (int i = 0; i < rows.size(); i++) {
            Comparison row = rows.get(i);
            rivals.measure(questions.get(i), row);
            System.err.printf(
                    Locale.ROOT,
                    "%s: %.2f of ClickHouse%n",
                    row.name(),
                    row.ratioTo(Engine.CLICKHOUSE).ofMedians());
        }
        ComparisonTable table = new ComparisonTable(title, rows);
        if (!rows.isEmpty()) {
            print(table.toMarkdown());
            print(table.summary());
        }
        return table;
    }

    private void print(String paragraph) {
        System.out.println(paragraph);
        report.append(paragraph).append('\n');
    }

    private void save(Path directory, String name, ComparisonTable ofQueries) throws IOException {
        Files.createDirectories(directory);
        System.err.println("Wrote " + Files.writeString(directory.resolve(name + ".md"), report));
        if (!ofQueries.rows().isEmpty()) {
            System.err.println(
                    "Wrote " + Files.writeString(directory.resolve(name + ".svg"), RatioChart.draw(ofQueries)));
        }
    }
}
