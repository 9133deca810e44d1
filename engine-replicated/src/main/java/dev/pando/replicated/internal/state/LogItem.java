package dev.pando.replicated.internal.state;

import dev.pando.mergetree.internal.state.ChangeSummary;
import dev.pando.replicated.internal.log.LogEntry;
import java.util.List;

/**
 * An item of a table's log, for people and tests to read.
 *
 * @param index its entry, which other items may share
 * @param kind such as {@code insert}, {@code merge}, {@code report} or {@code start}
 * @param parts the parts that it names; an insert's get their names only when it is applied, so it has their partitions
 */
public record LogItem(long index, String replica, String kind, List<String> parts, String description) {
    public static List<LogItem> of(LogEntry entry) {
        return entry.items().stream()
                .map(Proposal::decode)
                .map(proposal -> of(entry.position().index(), proposal))
                .toList();
    }

    private static LogItem of(long index, Proposal proposal) {
        String replica = proposal.author().replica();
        Proposal.Action action = proposal.action();
        if (action instanceof Proposal.Commit commit) {
            ChangeSummary summary = ChangeSummary.of(commit.change());
            return new LogItem(index, replica, summary.kind(), summary.parts(), summary.description());
        }
        String description = "";
        if (action instanceof Proposal.Report report) {
            description = "has %d more parts and %d fewer, and serves entry %d"
                    .formatted(
                            report.shown().size() + report.withheld().size(),
                            report.missing().size(),
                            report.progress().servedThrough());
        } else if (action instanceof Proposal.Evict evict) {
            description = evict.replica();
        } else if (action instanceof Proposal.Drop drop) {
            description = drop.run().replica();
        } else if (action instanceof Proposal.Fragment fragment) {
            description = "%d of %d".formatted(fragment.number() + 1, fragment.count());
        }
        return new LogItem(index, replica, proposal.kind(), List.of(), description);
    }
}
