package dev.pando.systemtests.released;

import static org.assertj.core.api.Assertions.catchThrowable;

import dev.pando.core.internal.seam.Scheduler;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the data of a new release, whose version is the argument. The build never runs it. */
public final class ReleaseWriter {
    /** Parameters and arguments, of which each function gets the first that it takes. */
    private static final List<String> SIGNATURES = List.of(
            "|(n)",
            "|(n, m)",
            "(3)|(n)",
            "(0.25, 0.5)|(n)",
            "(0.25, 0.5)|(n, m)",
            "|([m, 9])",
            "|([m], [n])",
            "|(n > 3, m > 4)",
            "(10)|(position, m = 1, m = 3)",
            "('(?1)(?2)')|(position, m = 1, m = 3)",
            "|(bitmapBuild([m, 9]))");

    /** States that differ with the type of the argument, the parameters or a combinator. */
    private static final List<String> VARIANTS = List.of(
            "sum||(f)",
            "sum||(d)",
            "sum||(o)",
            "avg||(d)",
            "min||(s)",
            "max||(f)",
            "max||(d)",
            "any||([s])",
            "argMax||(s, (f, position))",
            "uniq||(s)",
            "uniq||(n, s)",
            "uniqExact||(s)",
            "groupArray|(3)|(s)",
            "groupArray||(o)",
            "quantileExact||(f)",
            "topK|(30)|(s)",
            "sumIf||(n, m = 1)",
            "sumArray||([n, m])",
            "sumForEach||([n, m])",
            "sumMap||(map(m, n))",
            "sumDistinct||(n)",
            "sumOrNull||(n)",
            "sumOrDefault||(n)",
            "sumResample|(1, 5, 2)|(n, m)");

    private ReleaseWriter() {}

    public static void main(String[] arguments) throws IOException {
        Release release = new Release(Files.createDirectories(Release.FOLDERS.resolve(arguments[0])));
        if (Files.exists(release.data())) {
            throw new FileAlreadyExistsException(release.data() + " is released, and is never written again");
        }
        try (SimulatedSite site = new SimulatedSite(new Snapshot())) {
            site.start("a");
            site.start("b");
            ScriptLine.read(Release.FOLDERS.resolve("write.txt"))
                    .forEach(line -> site.sql(line.node(), line.statement()));
            Files.writeString(
                    release.aggregates(),
                    storeAggregates(site).stream().map(StoredAggregate::line).collect(Collectors.joining()));
            shareOnePart(site);
            causeCheckpoints(site);
            leaveWorkUnfinished(site).write(release.data());
        }
    }

    private static List<StoredAggregate> storeAggregates(Site site) {
        List<StoredAggregate> all = Stream.concat(
                        site.sql("a", StoredAggregate.FUNCTIONS)
                                .lines()
                                .map(function -> SIGNATURES.stream()
                                        .map(signature -> function + "|" + signature)
                                        .filter(call -> catchThrowable(() -> compute(site, call)) == null)
                                        .findFirst()
                                        .orElseThrow(
                                                () -> new IllegalStateException("No signature suits " + function))),
                        VARIANTS.stream())
                .map(call -> compute(site, call))
                .toList();
        site.sql(
                "a",
                "CREATE TABLE states ENGINE = AggregatingMergeTree ORDER BY k AS " + StoredAggregate.selectStates(all)
                        + StoredAggregate.FIRST_HALF);
        return all;
    }

    private static StoredAggregate compute(Site site, String call) {
        String[] pieces = call.split("\\|", -1);
        String select = "SELECT " + String.join("", pieces);
        return new StoredAggregate(
                pieces[0],
                pieces[1],
                pieces[2],
                site.sql("a", select + StoredAggregate.FIRST_HALF),
                site.sql("a", select + " FROM facts"));
    }

    private static void shareOnePart(Site site) {
        Scheduler scheduler = schedulerOfA(site);
        IntStream.rangeClosed(1, 4)
                .mapToObj(k -> scheduler.start("insert", () -> site.sql("a", "INSERT INTO crowded VALUES (" + k + ")")))
                .toList()
                .forEach(Scheduler.Task::join);
    }

    /** A journal is compacted after 64 KiB, and the log of ON CLUSTER gets a checkpoint after 200 entries. */
    private static void causeCheckpoints(SimulatedSite site) {
        site.sql("b", "ALTER TABLE received MODIFY COMMENT '" + "x".repeat(70_000) + "'");
        for (int i = 0; i < 100; i++) {
            site.sql("a", "CREATE DATABASE IF NOT EXISTS other ON CLUSTER pair");
        }
        site.sleep(Duration.ofSeconds(10));
    }

    private static Snapshot leaveWorkUnfinished(SimulatedSite site) {
        site.sql("a", "SYSTEM STOP DISTRIBUTED SENDS sending");
        site.sql("a", "SYSTEM STOP MERGES mirrored");
        site.sql("a", "INSERT INTO sending VALUES (2, 'in doubt')");
        Snapshot before = site.snapshot();
        site.sql("a", "SYSTEM FLUSH DISTRIBUTED sending");
        site.sql("a", "INSERT INTO sending VALUES (3, 'waiting')");
        site.stop("b");
        site.sql("a", "INSERT INTO mirrored VALUES (4, 'four')");
        // In the background, since it waits for b.
        var unused = schedulerOfA(site)
                .start(
                        "create",
                        () -> site.sql(
                                "a", "CREATE TABLE missed ON CLUSTER pair (k UInt8) ENGINE = MergeTree ORDER BY k"));
        site.sleep(Duration.ofMillis(100));
        String table = before.directoryOf("a", "interrupted").substring("a/".length());
        site.crashDuring(
                "a",
                "ALTER TABLE interrupted DETACH PARTITION tuple()",
                files -> files.stream().anyMatch(file -> file.endsWith(table + "journal-synced-2")));

        // As if the crash had also come before the outbox noted that row 2 was delivered.
        Snapshot after = site.snapshot();
        after.entries().putAll(before.under(before.directoryOf("a", "sending")));
        return after;
    }

    private static Scheduler schedulerOfA(Site site) {
        return site.running.get("a").services().seams().scheduler();
    }
}
