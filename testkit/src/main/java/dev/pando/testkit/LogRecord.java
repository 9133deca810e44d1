package dev.pando.testkit;

import java.util.List;

/**
 * One item of a replicated table's log.
 *
 * @param index its entry, which other items may share
 * @param replica the replica that wrote it
 * @param kind such as {@code insert}, {@code merge}, {@code report} or {@code start}
 * @param parts the parts that it names; an insert's are named only when it is applied, so it has their partitions
 * @param description for people to read
 */
public record LogRecord(long index, String replica, String kind, List<String> parts, String description) {
    public LogRecord {
        parts = List.copyOf(parts);
    }
}
