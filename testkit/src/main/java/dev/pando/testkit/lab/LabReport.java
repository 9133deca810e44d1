package dev.pando.testkit.lab;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;

/** What a {@link Lab} measured. All candidates gave the same answers. */
public record LabReport(String file, long rows, List<Result> candidates) {
    /**
     * The figures of one candidate, after its parts were merged.
     *
     * @param columnBytes empty for a layout that does not store columns apart
     */
    public record Result(
            String name,
            long bytes,
            Map<String, Long> columnBytes,
            double loadMillis,
            double mergeMillis,
            List<QueryCost> queries) {}

    /**
     * The run of a query that took the median time.
     *
     * @param granules those that the indexes left to read
     * @param bytesRead from the parts' files, which were in the page cache
     */
    public record QueryCost(String name, double millis, long granules, long bytesRead) {}

    /** Returns a table for a terminal, with a column for each candidate. */
    public String toTable() {
        return new Figures(this).toTable();
    }

    public String toJson() {
        try {
            return new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(this) + "\n";
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns a page with charts, which needs no other file. */
    public String toHtml() {
        return new ReportPage(new Figures(this)).toHtml();
    }
}
