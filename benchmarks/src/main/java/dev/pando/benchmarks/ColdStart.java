package dev.pando.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.Pando;
import dev.pando.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;

/** Measures the time from {@code Pando.open} to the first row of a stored table, each time in a new JVM. */
public final class ColdStart {
    private static final int RUNS = 9;

    private ColdStart() {}

    /** Takes an empty directory. */
    public static void main(String[] arguments) throws IOException {
        try (Pando db = Pando.open(Path.of(arguments[0]))) {
            db.execute("CREATE TABLE hits (at DateTime, counter UInt32) ENGINE = MergeTree ORDER BY (counter, at)");
            db.execute("INSERT INTO hits SELECT number, number % 10 FROM numbers(1000)");
        }
        long[] millis = new long[RUNS];
        for (int run = 0; run < RUNS; run++) {
            Process child = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-cp",
                            System.getProperty("java.class.path"),
                            Child.class.getName(),
                            arguments[0])
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            millis[run] = Long.parseLong(new String(child.getInputStream().readAllBytes(), UTF_8).strip());
        }
        Arrays.sort(millis);
        System.out.printf(
                "From Pando.open to the first row: %d ms (median; from %d to %d)%n",
                millis[RUNS / 2], millis[0], millis[RUNS - 1]);
    }

    /** The JVM that is measured. */
    public static final class Child {
        private Child() {}

        public static void main(String[] arguments) {
            long start = System.nanoTime();
            try (Pando db = Pando.open(Path.of(arguments[0]));
                    Rows rows = db.query("SELECT counter, count() FROM hits WHERE counter > 2 GROUP BY counter")) {
                if (rows.next()) {
                    System.out.println((System.nanoTime() - start) / 1_000_000);
                }
            }
        }
    }
}
