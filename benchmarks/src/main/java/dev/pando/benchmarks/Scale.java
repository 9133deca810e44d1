package dev.pando.benchmarks;

import dev.pando.Pando;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Measures how one MergeTree table bears many parts and many rows in a small heap. It fails if a total is wrong, or if
 * the heap runs out.
 */
public final class Scale {
    private static final int FEW_PARTS = 100;
    private static final int MANY_PARTS = 10_000;
    private static final int INSERTS_PER_ROUND = 200;
    private static final int ROUNDS = 6;
    private static final String TOTALS = "SELECT count(), sum(VisitID), sum(DurationSec), sum(length(URL)) FROM visits";

    private Scale() {}

    /** Takes the benchmarks' directory, the data directory, and {@code parts} or {@code rows} to run only that. */
    public static void main(String[] arguments) throws IOException {
        Workload workload = new Workload(Path.of(arguments[0]), Path.of(arguments[1]));
        List<String> chosen = arguments.length > 2 ? List.of(arguments[2]) : List.of("parts", "rows");
        System.out.printf(
                "One node in a heap of %d MB%n%n", Runtime.getRuntime().maxMemory() >> 20);
        for (String name : chosen) {
            switch (name) {
                case "parts" -> workload.inScratchDirectory(Scale::manyParts);
                case "rows" -> workload.inScratchDirectory(scratch -> manyRows(workload, scratch));
                default -> throw new IllegalArgumentException("The measurements are parts and rows, not " + name);
            }
        }
    }

    /** Each part has a partition of its own, so the parts stay many while background merges are on. */
    private static void manyParts(Path directory) throws IOException {
        try (Contender node = new PandoContender(Pando.open(directory))) {
            create(node, "few", FEW_PARTS);
            create(node, "many", MANY_PARTS);
            Cost few = new Cost(0, 0);
            Cost many = new Cost(0, 0);
            for (int round = 0; round <= ROUNDS; round++) {
                Cost ofFew = insertInto(node, "few");
                Cost ofMany = insertInto(node, "many");
                // The first round warms the JVM up.
                if (round > 0) {
                    few = few.plus(ofFew);
                    many = many.plus(ofMany);
                }
            }
            System.out.printf(
                    "%-34s %12s %12s %7s%n", "one insert, ms", FEW_PARTS + " parts", MANY_PARTS + " parts", "ratio");
            compare("elapsed", few.elapsedMilliseconds(), many.elapsedMilliseconds());
            compare("processor, with background merges", few.processorMilliseconds(), many.processorMilliseconds());
        }
        long start = System.nanoTime();
        try (Contender node = new PandoContender(Pando.open(directory))) {
            require(node.run("SELECT count() FROM many WHERE k < " + MANY_PARTS).rows(), MANY_PARTS + "\n");
            report("open %d parts and read each".formatted(MANY_PARTS), Samples.millisecondsSince(start));
        }
    }

    private static void create(Contender node, String table, int parts) throws IOException {
        node.run("CREATE TABLE %s (k UInt32, s String) ENGINE = MergeTree PARTITION BY k ORDER BY s".formatted(table));
        for (int first = 0; first < parts; first += FEW_PARTS) {
            node.run("INSERT INTO %s SELECT number, 'text' FROM numbers(%d, %d)".formatted(table, first, FEW_PARTS));
        }
        require(
                node.run("SELECT count() FROM system.parts WHERE table = '%s'".formatted(table))
                        .rows(),
                parts + "\n");
    }

    private static Cost insertInto(Contender node, String table) throws IOException {
        Cost start = Cost.soFar();
        for (int i = 0; i < INSERTS_PER_ROUND; i++) {
            node.run("INSERT INTO %s VALUES (%d, 'text')".formatted(table, MANY_PARTS + i % 10));
        }
        return Cost.soFar().minus(start);
    }

    private static void manyRows(Workload workload, Path directory) throws IOException {
        try (Contender node = new PandoContender(Pando.open(directory))) {
            node.run(workload.schema());
            report(
                    "load from CSV",
                    node.load("visits", workload.csv(), "CSVWithNames").milliseconds());
            String loaded = node.run(TOTALS).rows();
            try (Stream<String> lines = Files.lines(workload.csv())) {
                require(node.run("SELECT count() FROM visits").rows(), (lines.count() - 1) + "\n");
            }

            report("OPTIMIZE FINAL", node.run("OPTIMIZE TABLE visits FINAL").milliseconds());
            require(node.run(TOTALS).rows(), loaded);

            String updated = node.run(TOTALS.replace("sum(DurationSec)", "sum(intDiv(DurationSec, 2))"))
                    .rows();
            mutate(node, "UPDATE DurationSec = intDiv(DurationSec, 2) WHERE 1", updated);
            mutate(
                    node,
                    "DELETE WHERE VisitID % 10 = 0",
                    node.run(TOTALS + " WHERE VisitID % 10 != 0").rows());
            System.out.printf("%nRows and sums as loaded: %s", loaded);
        }
    }

    private static void mutate(Contender node, String command, String totals) throws IOException {
        Contender.Answer answer = node.run("ALTER TABLE visits %s SETTINGS mutations_sync = 1".formatted(command));
        report("ALTER " + command.substring(0, command.indexOf(' ')), answer.milliseconds());
        require(node.run(TOTALS).rows(), totals);
    }

    private static void compare(String name, double few, double many) {
        int inserts = ROUNDS * INSERTS_PER_ROUND;
        System.out.printf(Locale.ROOT, "%-34s %12.2f %12.2f %7.2f%n", name, few / inserts, many / inserts, many / few);
    }

    private static void report(String name, double milliseconds) {
        System.out.printf(Locale.ROOT, "%-34s %10.2f s%n", name, milliseconds / 1000);
    }

    private static void require(String found, String expected) {
        if (!found.equals(expected)) {
            throw new IllegalStateException("Expected %s but found %s".formatted(expected, found));
        }
    }

    /** Time on the clock, and on the processor for all of the node's threads, without the JVM's compilers. */
    private record Cost(double elapsedMilliseconds, double processorMilliseconds) {
        static Cost soFar() {
            ThreadMXBean threads = ManagementFactory.getThreadMXBean();
            long nanos = LongStream.of(threads.getAllThreadIds())
                    .map(threads::getThreadCpuTime)
                    .filter(time -> time > 0)
                    .sum();
            return new Cost((double) System.nanoTime() / 1e6, (double) nanos / 1e6);
        }

        Cost plus(Cost other) {
            return new Cost(
                    elapsedMilliseconds + other.elapsedMilliseconds,
                    processorMilliseconds + other.processorMilliseconds);
        }

        Cost minus(Cost other) {
            return new Cost(
                    elapsedMilliseconds - other.elapsedMilliseconds,
                    processorMilliseconds - other.processorMilliseconds);
        }
    }
}
