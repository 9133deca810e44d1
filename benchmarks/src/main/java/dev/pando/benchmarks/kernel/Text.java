package dev.pando.benchmarks.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.Pando;
import dev.pando.Rows;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.internal.jdk.JdkDisk;
import dev.pando.core.table.WriteResult;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Parses CSV and matches LIKE on one thread. Both are reached through SQL, on tables that do no work of their own, and on
 * enough rows to make the statement's own cost small.
 */
@OperationsPerInvocation(Text.ROWS)
@Warmup(iterations = 3, time = 1)
public class Text extends Kernel {
    static final int ROWS = 4 * BLOCK_ROWS;

    private Path directory;
    private Pando node;
    private byte[] csv;

    @Setup
    @Initializer
    public void prepare() throws IOException {
        long[] identifiers = SampleColumns.integers("random", ROWS).values();
        long[] counters = SampleColumns.integers("skewed", ROWS).values();
        BytesColumn urls = SampleColumns.urls(Integer.MAX_VALUE, ROWS);
        StringBuilder text = new StringBuilder();
        for (int row = 0; row < ROWS; row++) {
            text.append(Long.toUnsignedString(identifiers[row]))
                    .append(",\"2025-01-")
                    .append(10 + row % 20)
                    .append(" 12:34:56\",")
                    .append(counters[row])
                    .append(',')
                    .append((double) counters[row] / 1000)
                    .append(",\"")
                    .append(urls.toText(row))
                    .append("\"\n");
        }
        csv = text.toString().getBytes(UTF_8);
        directory = Files.createTempDirectory("pando-kernels-");
        node = Pando.open(directory);
        node.execute("SET max_threads = 1");
        node.execute(
                "CREATE TABLE kept (id UInt64, at DateTime, counter UInt32, seconds Float64, url String) ENGINE = Memory");
        node.execute("CREATE TABLE dropped AS kept ENGINE = Null");
        node.load("INSERT INTO kept FORMAT CSV", new ByteArrayInputStream(csv));
    }

    @TearDown
    public void close() throws IOException {
        node.close();
        new JdkDisk().delete(directory);
    }

    @Benchmark
    public WriteResult parseCsv() {
        return node.load("INSERT INTO dropped FORMAT CSV", new ByteArrayInputStream(csv));
    }

    @Benchmark
    public long likeSubstring() {
        return countLike("%guitar-sale%");
    }

    @Benchmark
    public long likeSeveralParts() {
        return countLike("%/catalog/%camera%/1_3%");
    }

    private long countLike(String pattern) {
        try (Rows rows = node.query("SELECT count() FROM kept WHERE url LIKE ?", pattern)) {
            long count = rows.next() ? rows.getLong(0) : 0;
            if (count == 0) {
                throw new IllegalStateException("No URL is like " + pattern);
            }
            return count;
        }
    }
}
