package dev.pando.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.pando.query.internal.parser.LocatedStatement;
import dev.pando.query.internal.parser.SqlParser;
import dev.pando.testkit.lab.Candidate;
import dev.pando.testkit.lab.Lab;
import dev.pando.testkit.lab.LabReport;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "lab",
        description = {
            "Compares layouts, codecs, sort keys and granule sizes on your data.",
            "Each of those options adds one candidate, which differs from the schema in that alone."
        })
final class LabCommand implements Callable<Integer> {
    private final Console console;

    @Spec
    private @Nullable CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "The data, in any format that file() reads.")
    private Path data = Path.of("");

    @Option(names = "--format", paramLabel = "F", description = "The file's format, where its extension does not tell.")
    private String format = "auto";

    @Option(
            names = "--schema",
            paramLabel = "SQL|FILE",
            description = "A CREATE TABLE, or the columns of a table named data. Without it they are inferred.")
    private @Nullable String schema;

    @Option(names = "--query", paramLabel = "SQL", description = "A query to time.")
    private List<String> queries = new ArrayList<>();

    @Option(
            names = {"--queries-file", "--queries"},
            paramLabel = "FILE",
            description = "Queries that end in semicolons. A line '-- name' names the next.")
    private @Nullable Path queriesFile;

    @Option(names = "--layout", paramLabel = "NAME", description = "A layout, such as clickhouse.")
    private List<String> layouts = new ArrayList<>();

    @Option(
            names = "--codec",
            paramLabel = "CODEC",
            description = "A codec for every column that takes it, such as 'ZSTD(3)'.")
    private List<String> codecs = new ArrayList<>();

    @Option(names = "--order-by", paramLabel = "KEY", description = "A sorting key, such as 'url, at'.")
    private List<String> keys = new ArrayList<>();

    @Option(names = "--granule-rows", paramLabel = "N", description = "A value of index_granularity.")
    private List<Integer> granules = new ArrayList<>();

    @Option(names = "--jar", paramLabel = "FILE", description = "A jar with your own layouts or codecs.")
    private List<Path> jars = new ArrayList<>();

    @Option(names = "--runs", paramLabel = "N", description = "How often each query is timed. The default is 5.")
    private int runs = 5;

    @Option(names = "--json", paramLabel = "FILE", description = "Where to write the figures as JSON.")
    private @Nullable Path json;

    @Option(names = "--html", paramLabel = "FILE", description = "Where to write a page with charts.")
    private @Nullable Path html;

    LabCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        OptionalInt elsewhere = ExtraJars.rerunWith(jars, requireNonNull(spec));
        if (elsewhere.isPresent()) {
            return elsewhere.getAsInt();
        }
        Lab lab = Lab.of(data)
                .format(format)
                .runs(runs)
                .onProgress(console.errors()::println)
                .candidate(Candidate.named("default"));
        if (schema != null) {
            lab.schema(new File(schema).isFile() ? Files.readString(Path.of(schema)) : schema);
        }
        layouts.forEach(layout -> lab.candidate(Candidate.named(layout).layout(layout)));
        codecs.forEach(codec -> lab.candidate(Candidate.named(codec).codec(codec)));
        keys.forEach(key -> lab.candidate(Candidate.named("by " + key).orderBy(key)));
        granules.forEach(rows -> lab.candidate(Candidate.named(rows + " rows").granuleRows(rows)));
        addQueries(lab);
        LabReport report = lab.run();
        console.print(report.toTable());
        if (json != null) {
            Files.writeString(json, report.toJson());
        }
        if (html != null) {
            Files.writeString(html, report.toHtml());
        }
        return 0;
    }

    private void addQueries(Lab lab) throws IOException {
        List<String> all = new ArrayList<>(queries);
        byte[] script = queriesFile == null ? new byte[0] : Files.readAllBytes(queriesFile);
        int from = 0;
        Optional<LocatedStatement> next = SqlParser.DEFAULT.nextStatement(script, from, script.length);
        while (next.isPresent()) {
            all.add(new String(script, from, next.get().end() - from, UTF_8).strip());
            from = next.get().end();
            next = SqlParser.DEFAULT.nextStatement(script, from, script.length);
        }
        Set<String> names = new HashSet<>();
        for (String sql : all) {
            String name = sql.startsWith("--")
                    ? sql.lines().findFirst().orElseThrow().substring(2).strip()
                    : "";
            String unique = name.isEmpty() || names.contains(name) ? "query " + (names.size() + 1) : name;
            names.add(unique);
            lab.query(unique, sql);
        }
    }
}
