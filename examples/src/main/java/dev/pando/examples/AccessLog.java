package dev.pando.examples;

import dev.pando.Appender;
import dev.pando.Configuration;
import dev.pando.Pando;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A web server's log, appended a request at a time and read back as records. */
public final class AccessLog {
    private static final List<String> PAGES = List.of("/", "/search", "/cart", "/pay");

    private AccessLog() {}

    record Page(String path, long requests, int slowestMillis, List<Integer> statuses) {}

    public static void main(String[] arguments) throws IOException {
        TemporaryDirectory.use(directory -> run(directory, System.out));
    }

    static void run(Path directory, PrintStream out) {
        try (Pando db = Pando.open(Configuration.builder(directory)
                .memoryBudget(64 << 20)
                .threads(2)
                .build())) {
            db.execute(
                    "CREATE TABLE requests (at DateTime, path LowCardinality(String), status UInt16, millis UInt32) ENGINE = MergeTree ORDER BY (path, at)");
            Instant start = Instant.parse("2025-01-01T00:00:00Z");
            try (Appender log = db.appender("requests")) {
                for (int request = 0; request < 100_000; request++) {
                    log.append(start.plusSeconds(request))
                            .append(PAGES.get(request % PAGES.size()))
                            .append(request % 1000 == 3 ? 500 : 200)
                            .append(request % 97)
                            .endRow();
                }
                out.println(log.flush().writtenRows() + " requests are on disk");
            }
            String failing = """
        SELECT path, count() AS requests, max(millis) AS slowest_millis, arraySort(groupUniqArray(status)) AS statuses
        FROM requests GROUP BY path HAVING max(status) >= {least:UInt16}""";
            try (Stream<Page> pages = db.query(failing, Map.of("least", 500)).records(Page.class)) {
                pages.forEach(out::println);
            }
        }
    }
}
