package dev.pando.examples;

import dev.pando.Appender;
import dev.pando.Pando;
import dev.pando.Query;
import dev.pando.Rows;
import dev.pando.core.column.Block;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.type.Types;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.LongStream;

/** Samples that are in arrays already, written and read as whole columns, by a query that has a time limit. */
public final class Signal {
    private static final int SAMPLES = 200_000;

    private Signal() {}

    public static void main(String[] arguments) throws IOException {
        TemporaryDirectory.use(directory -> run(directory, System.out));
    }

    static void run(Path directory, PrintStream out) {
        long[] ticks = LongStream.range(0, SAMPLES).toArray();
        double[] volts = LongStream.of(ticks)
                .mapToDouble(tick -> Math.sin(tick / 1000.0))
                .toArray();
        try (Pando db = Pando.open(directory)) {
            db.execute("CREATE TABLE samples (tick UInt64, volts Float64) ENGINE = MergeTree ORDER BY tick");
            try (Appender samples = db.appender("samples")) {
                samples.appendColumns(
                        Block.of(new LongColumn(Types.UINT64, ticks), new DoubleColumn(Types.FLOAT64, volts)));
            }
            Query window =
                    db.prepare("SELECT volts FROM samples WHERE tick < ?", 8000).timeout(Duration.ofSeconds(30));
            double peak = 0;
            try (Rows rows = window.rows()) {
                for (Block block = rows.nextBlock(); block != null; block = rows.nextBlock()) {
                    double[] values = ((DoubleColumn) block.column(0).flat()).values();
                    peak = Math.max(
                            peak,
                            Arrays.stream(values, 0, block.rowCount()).max().orElseThrow());
                }
            }
            out.printf(
                    Locale.ROOT,
                    "a peak of %.2f V, found by reading %d samples%n",
                    peak,
                    window.progress().readRows());
        }
    }
}
