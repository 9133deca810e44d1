package dev.pando.benchmarks;

import dev.pando.core.internal.jdk.JdkDisk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The files of the visits workload: its SQL in the source tree, and its rows in a data directory. */
record Workload(Path benchmarks, Path data) {
    Path csv() {
        return data.resolve("visits.csv");
    }

    /** Returns the CREATE TABLE of {@code visits}. */
    String schema() throws IOException {
        return Files.readString(benchmarks.resolve("workload/schema.sql"));
    }

    /** Returns the queries by name, in the order of their file, where each follows a line {@code -- name}. */
    Map<String, String> queries() throws IOException {
        List<String> lines = Files.readAllLines(benchmarks.resolve("workload/queries.sql"));
        Map<String, String> queries = new LinkedHashMap<>();
        for (int i = 0; i + 1 < lines.size(); i += 2) {
            queries.put(lines.get(i).substring("-- ".length()), lines.get(i + 1));
        }
        return queries;
    }

    /** Runs {@code work} on a new directory beside the data, and deletes that afterwards. */
    void inScratchDirectory(Work work) throws IOException {
        Path scratch = Files.createTempDirectory(data, "tables-");
        try {
            work.run(scratch);
        } finally {
            new JdkDisk().delete(scratch);
        }
    }

    /** What needs a directory. */
    interface Work {
        void run(Path directory) throws IOException;
    }
}
