package dev.pando.benchmarks;

import dev.pando.core.internal.jdk.JdkDisk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** The files of the visits workload: its SQL in the source tree, and its rows in a data directory. */
record Workload(Path benchmarks, Path data) {
    Path csv() {
        return data.resolve("visits.csv");
    }

    /** Returns the file that has the CSV's rows in ClickHouse's format Native. */
    Path nativeFile() {
        return data.resolve("visits.native");
    }

    /** Returns the CREATE TABLE of {@code visits}. */
    String schema() throws IOException {
        return Files.readString(benchmarks.resolve("workload/schema.sql"));
    }

    /** Unlike SYSTEM STOP MERGES, this lets OPTIMIZE run, and no background merge races with it. */
    String schemaWithoutBackgroundMerges() throws IOException {
        return schema() + "SETTINGS max_bytes_to_merge_at_max_space_in_pool = 1";
    }

    String duckDbSchema() throws IOException {
        return Files.readString(benchmarks.resolve("workload/schema-duckdb.sql"));
    }

    Map<String, String> queries() throws IOException {
        return readQueries("queries.sql");
    }

    Map<String, String> duckDbQueries() throws IOException {
        return readQueries("queries-duckdb.sql");
    }

    /** Returns the queries that the engine was not tuned on. */
    Map<String, String> otherQueries() throws IOException {
        return readQueries("other-queries.sql");
    }

    /** Returns the queries by name, in the order of their file, where each follows a line {@code -- name}. */
    private Map<String, String> readQueries(String file) throws IOException {
        Map<String, String> queries = new LinkedHashMap<>();
        for (String entry :
                Files.readString(benchmarks.resolve("workload").resolve(file)).split("(?m)^-- ", -1)) {
            if (!entry.isBlank()) {
                String[] nameAndSql = entry.strip().split("\n", 2);
                if (nameAndSql.length < 2 || queries.put(nameAndSql[0].strip(), nameAndSql[1]) != null) {
                    throw new IOException(
                            "In %s, %s is not the name of exactly one query".formatted(file, nameAndSql[0]));
                }
            }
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
