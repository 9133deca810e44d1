package dev.pando.mergetree.internal.state;

import dev.pando.core.internal.definition.TableDefinition;
import java.util.List;

/**
 * A change in words.
 *
 * @param parts the parts that it replaces or removes, or the partitions that it adds to
 */
public record ChangeSummary(String kind, List<String> parts, String description) {
    public static ChangeSummary of(Change change) {
        List<String> partitions =
                change.written().stream().map(WrittenPart::partitionId).toList();
        String rows = change.written().stream().mapToLong(WrittenPart::rows).sum() + " rows";
        if (change instanceof Change.AddParts) {
            return new ChangeSummary("insert", partitions, rows);
        }
        if (change instanceof Change.AddShared shared) {
            return new ChangeSummary(
                    "insert",
                    partitions,
                    "%s of %d inserts".formatted(rows, shared.shares().size()));
        }
        if (change instanceof Change.Merge merge) {
            return new ChangeSummary("merge", names(merge.sources()), rows);
        }
        if (change instanceof Change.StartMutation start) {
            return new ChangeSummary("mutation", List.of(), start.mutation().text());
        }
        if (change instanceof Change.MutatePart mutate) {
            return new ChangeSummary(
                    "mutated part", names(List.of(mutate.source())), "mutation " + mutate.mutationId());
        }
        if (change instanceof Change.KillMutation kill) {
            return new ChangeSummary("kill mutation", List.of(), "mutation " + kill.mutationId());
        }
        if (change instanceof Change.Alter alter) {
            TableDefinition next = alter.next().definition();
            return new ChangeSummary(
                    "alter", List.of(), "version %d: %s".formatted(next.version(), next.storedFields()));
        }
        if (change instanceof Change.DropParts drop) {
            return new ChangeSummary(
                    "drop",
                    drop.partitionId().stream().toList(),
                    drop.partitionId().isEmpty() ? "every partition" : "");
        }
        if (change instanceof Change.RepairParts repair) {
            return new ChangeSummary("repair", names(repair.removal().parts()), rows);
        }
        if (change instanceof Change.RemoveParts remove) {
            return new ChangeSummary("remove", names(remove.parts()), "");
        }
        return change instanceof Change.ImportParts arrival
                ? new ChangeSummary(arrival.replaced().isEmpty() ? "attach" : "replace", partitions, rows)
                : new ChangeSummary("forget receipts", List.of(), "");
    }

    private static List<String> names(List<PartName> parts) {
        return parts.stream().map(PartName::toString).toList();
    }
}
