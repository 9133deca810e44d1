package dev.pando.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Measures loading, merging and updating the visits table, and its size. The rows are compared after each step. */
final class Writes {
    private static final int UPDATES = 3;
    private static final String CHANGE = "DurationSec = DurationSec + 1 WHERE HttpStatus = 404";
    private static final String TOTALS =
            "SELECT count(*), max(VisitID), sum(DurationSec), sum(Revenue), sum(Age), count(Age) FROM visits";

    private final Workload workload;
    private final Rivals rivals;
    private final boolean hasDuckDb;
    private final Comparison fromCsv = new Comparison("load from CSV");
    private final Comparison fromNative = new Comparison("load from Native");
    private final Comparison merge = new Comparison("OPTIMIZE FINAL");
    private final Comparison fromCsvToSorted = new Comparison("CSV to sorted table");
    private final Comparison update = new Comparison("update");
    private final Comparison size = new Comparison("on disk, MB");

    Writes(Workload workload, Rivals rivals, boolean hasDuckDb) {
        this.workload = workload;
        this.rivals = rivals;
        this.hasDuckDb = hasDuckDb;
    }

    /** Leaves a fully merged table in each engine. DuckDB sorts as it loads, so its load stands against both steps. */
    void loadCsvAndMerge() throws IOException {
        Map<Engine, Double> loads = loadCsv();
        Map<Engine, Double> merges = write("OPTIMIZE TABLE visits FINAL");
        merge.add(merges);
        if (rivals.inTurn(Writes::unmergedParts).values().stream().anyMatch(parts -> parts > 0)) {
            throw new IllegalStateException("OPTIMIZE FINAL has left a partition in several parts");
        }

        Map<Engine, Double> totals = new EnumMap<>(loads);
        merges.forEach((engine, time) -> totals.merge(engine, time, Double::sum));
        Map<Engine, Double> megabytes = rivals.inTurn(contender -> Double.parseDouble(contender
                .run("SELECT sum(bytes_on_disk) / 1e6 FROM system.parts WHERE active AND table = 'visits'")
                .rows()));
        if (hasDuckDb) {
            flushPageCache();
            totals.put(Engine.DUCKDB, rivals.duckDb().load(workload).milliseconds());
            megabytes.put(Engine.DUCKDB, (double) rivals.duckDb().bytesOnDisk() / 1e6);
        }
        fromCsvToSorted.add(totals);
        if (!size.has(Engine.PANDO)) {
            size.add(megabytes);
        }
        compareTotals("the load from CSV", hasDuckDb);
    }

    Map<Engine, Double> loadCsv() throws IOException {
        Map<Engine, Double> loads = load(workload.csv(), "CSVWithNames");
        fromCsv.add(loads);
        return loads;
    }

    void loadNative() throws IOException {
        fromNative.add(load(workload.nativeFile(), "Native"));
        compareTotals("the load from Native", /* withDuckDb= */ false);
    }

    void update() throws IOException {
        for (int i = 0; i < UPDATES; i++) {
            Map<Engine, Double> times = write("ALTER TABLE visits UPDATE " + CHANGE + " SETTINGS mutations_sync = 2");
            if (hasDuckDb) {
                flushPageCache();
                times.put(
                        Engine.DUCKDB,
                        rivals.duckDb().write("UPDATE visits SET " + CHANGE).milliseconds());
            }
            update.add(times);
        }
        compareTotals("the update", hasDuckDb);
    }

    ComparisonTable table() {
        return new ComparisonTable(
                "median, ms",
                Stream.of(fromCsv, fromNative, merge, fromCsvToSorted, update, size)
                        .filter(row -> row.has(Engine.PANDO))
                        .toList());
    }

    private Map<Engine, Double> load(Path file, String format) throws IOException {
        return rivals.inTurn(contender -> {
            contender.run("DROP TABLE IF EXISTS visits SYNC");
            contender.run(workload.schemaWithoutBackgroundMerges());
            flushPageCache();
            return contender.load("visits", file, format).milliseconds();
        });
    }

    private Map<Engine, Double> write(String sql) throws IOException {
        return rivals.inTurn(contender -> {
            flushPageCache();
            return contender.run(sql).milliseconds();
        });
    }

    private static double unmergedParts(Contender contender) throws IOException {
        return Double.parseDouble(contender
                .run("SELECT count() - uniqExact(partition) FROM system.parts WHERE active AND table = 'visits'")
                .rows());
    }

    private void compareTotals(String step, boolean withDuckDb) throws IOException {
        flushPageCache();
        rivals.ask(new Rivals.Question(
                "the totals after " + step,
                TOTALS,
                withDuckDb ? Optional.of(TOTALS) : Optional.empty(),
                Optional.empty()));
    }

    /** ClickHouse does not sync, and what it leaves unwritten would go to disk in the next engine's time. */
    private static void flushPageCache() throws IOException {
        if (new ProcessBuilder("sync").inheritIO().start().onExit().join().exitValue() != 0) {
            throw new IOException("The command sync has failed");
        }
    }
}
