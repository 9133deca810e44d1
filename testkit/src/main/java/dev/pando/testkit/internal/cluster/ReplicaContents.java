package dev.pando.testkit.internal.cluster;

import dev.pando.core.PandoException;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.table.Part;
import dev.pando.mergetree.internal.table.MergeTreeTable;
import dev.pando.replicated.internal.table.ReplicatedTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All that one node holds of a table. Rows are lines of TabSeparated, in ascending order.
 *
 * @param group what it has in common with its replicas
 * @param parts by name
 * @param logicalRows the rows once merges have combined all that they can
 */
public record ReplicaContents(
        String node, String group, SortedMap<String, PartContents> parts, List<String> logicalRows) {
    private static final int MOST_SHOWN = 5;

    /** One part's checksum, and the rows that were read from it. */
    public record PartContents(String checksum, List<String> rows) {}

    /** Reads a table from each node that should have it, and groups the replicas. */
    public static List<List<ReplicaContents>> readGroups(List<ClusterMember> members, String table) {
        members.stream().filter(member -> !member.isRunning()).findFirst().ifPresent(down -> {
            throw new AssertionError(
                    "%s is down: start it, or name the nodes to look at with on(...)".formatted(down.name()));
        });
        Set<Integer> shards = members.stream()
                .filter(member -> member.findTable(table).isPresent())
                .map(ClusterMember::shard)
                .collect(Collectors.toSet());
        if (shards.isEmpty()) {
            throw new AssertionError("No node has a table " + table);
        }
        return List.copyOf(members.stream()
                .filter(member -> shards.contains(member.shard()))
                .map(member -> read(member, table))
                .collect(Collectors.groupingBy(ReplicaContents::group, LinkedHashMap::new, Collectors.toList()))
                .values());
    }

    private static ReplicaContents read(ClusterMember member, String name) {
        if (member.findTable(name).isEmpty()) {
            throw new AssertionError(
                    "%s has no table %s, unlike another node of its shard".formatted(member.name(), name));
        }
        MergeTreeTable table = member.table(name, MergeTreeTable.class);
        String from = "SELECT * FROM " + table.name().toSql();
        SortedMap<String, PartContents> parts = new TreeMap<>();
        for (Part part : table.parts()) {
            String query = from + " WHERE _part = " + Quoting.string(part.name());
            parts.put(
                    part.name(),
                    new PartContents(
                            part.checksum().toString(),
                            rows(member, query, "part %s of %s".formatted(part.name(), name))));
        }
        return new ReplicaContents(
                member.name(),
                table instanceof ReplicatedTable replica ? replica.zooKeeperPath() : "shard " + member.shard(),
                parts,
                rows(member, table.supportsFinal() ? from + " FINAL" : from, name));
    }

    private static List<String> rows(ClusterMember member, String query, String what) {
        try {
            return member.runScript(query).lines().sorted().toList();
        } catch (PandoException e) {
            throw new AssertionError("%s cannot read %s: %s".formatted(member.name(), what, e.getMessage()), e);
        }
    }

    public List<String> logicalDifferences(ReplicaContents other) {
        return Stream.concat(describeExtraRows(other), other.describeExtraRows(this))
                .toList();
    }

    public List<String> physicalDifferences(ReplicaContents other) {
        SortedSet<String> names = new TreeSet<>(parts.keySet());
        names.addAll(other.parts.keySet());
        List<String> differences = names.stream()
                .filter(name -> !Objects.equals(parts.get(name), other.parts.get(name)))
                .limit(MOST_SHOWN)
                .map(name -> "part %s: %s, but %s".formatted(name, describePart(name), other.describePart(name)))
                .toList();
        return Stream.concat(differences.stream(), logicalDifferences(other).stream())
                .toList();
    }

    private String describePart(String name) {
        PartContents part = parts.get(name);
        return part == null
                ? node + " lacks it"
                : "%s has %d rows with checksum %s".formatted(node, part.rows().size(), part.checksum());
    }

    /** Describes the first rows that this replica has more often than the other. */
    private Stream<String> describeExtraRows(ReplicaContents other) {
        Map<String, Integer> unmatched = new HashMap<>();
        other.logicalRows.forEach(row -> unmatched.merge(row, 1, Integer::sum));
        List<String> extra = new ArrayList<>();
        for (String row : logicalRows) {
            if (unmatched.merge(row, -1, Integer::sum) < 0) {
                extra.add(row);
            }
        }
        return extra.isEmpty()
                ? Stream.empty()
                : Stream.concat(
                        Stream.of("%s lacks %d of the rows of %s:".formatted(other.node, extra.size(), node)),
                        extra.stream()
                                .limit(MOST_SHOWN)
                                .map(row -> "  (%s)%s".formatted(row.replace("\t", ", "), whereIs(row))));
    }

    private String whereIs(String row) {
        return parts.entrySet().stream()
                .filter(part -> Collections.binarySearch(part.getValue().rows(), row) >= 0)
                .map(part -> " in part " + part.getKey())
                .findFirst()
                .orElse("");
    }
}
