package dev.pando.distributed.internal.repair;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.Shard;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.Field;
import dev.pando.core.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** SYSTEM REPAIR REPLICAS: makes the other replicas of a shard like the source, and lists the partitions replaced. */
public record ReplicaRepair(ClusterReplicas replicas) {
    private static final List<Field> HEADER = List.of(
            new Field("shard_num", Types.UINT32),
            new Field("partition_id", Types.STRING),
            new Field("replica", Types.STRING),
            new Field("rows_before", Types.UINT64),
            new Field("rows_after", Types.UINT64));

    /** A merge that was ending, or a replica's catching up, can overtake an attempt. */
    private static final int ATTEMPTS = 3;

    /**
     * Repairs each shard that has the source.
     *
     * @param source {@code host:port}, or the {@code replica} macro of a node, which one node of each shard may have
     */
    public BlockStream run(String source) {
        Block.Builder rows = Block.builder(HEADER);
        findSources(source).forEach((shard, address) -> {
            for (int attempt = 1; ; attempt++) {
                try (Comparison comparison = replicas.compare(shard, true)) {
                    repair(shard + 1, comparison, address, rows);
                    return;
                } catch (PandoException e) {
                    if (e.code() != ErrorCode.CANNOT_ASSIGN_OPTIMIZE || attempt == ATTEMPTS) {
                        throw e.withContext("Cannot finish the repair of shard %d, which is safe to run again"
                                .formatted(shard + 1));
                    }
                }
            }
        });
        return BlockStream.of(HEADER, List.of(rows.build()));
    }

    private Map<Integer, Address> findSources(String name) {
        List<Address> nodes = replicas.cluster().nodes();
        List<Address> named =
                nodes.stream().filter(node -> node.toString().equals(name)).toList();
        List<String> unreachable = new ArrayList<>();
        if (named.isEmpty() && !name.isEmpty()) {
            named = nodes.stream()
                    .filter(node -> hasName(node, name, unreachable))
                    .toList();
        }
        Map<Integer, Address> sources = new TreeMap<>();
        for (int position = 0; position < replicas.cluster().shards().size(); position++) {
            Shard shard = replicas.cluster().shards().get(position);
            for (Address source :
                    shard.replicas().stream().filter(named::contains).toList()) {
                if (shard.internalReplication()) {
                    throw new PandoException(
                            ErrorCode.BAD_ARGUMENTS,
                            "Shard %d has internal_replication = true, so its tables must replicate themselves"
                                    .formatted(position + 1));
                }
                if (sources.put(position, source) != null) {
                    throw new PandoException(
                            ErrorCode.BAD_ARGUMENTS,
                            "Several replicas of shard %d are named %s; give host:port"
                                    .formatted(position + 1, Quoting.string(name)));
                }
            }
        }
        if (sources.isEmpty()) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "Cluster %s has no replica %s; give one of %s, or a node's replica macro%s"
                            .formatted(
                                    replicas.cluster().name(),
                                    Quoting.string(name),
                                    nodes,
                                    unreachable.isEmpty() ? "" : ". These did not answer: " + unreachable));
        }
        return sources;
    }

    private boolean hasName(Address node, String name, List<String> unreachable) {
        try {
            return replicas.visit(node).name().equals(name);
        } catch (PandoException e) {
            unreachable.add(node.toString());
            return false;
        }
    }

    private static void repair(int shardNumber, Comparison comparison, Address address, Block.Builder rows) {
        comparison.sides().stream()
                .flatMap(side -> side.failure().stream())
                .findFirst()
                .ifPresent(failure -> {
                    throw failure;
                });
        Comparison.Side source = comparison.sides().stream()
                .filter(side -> side.visit().replica().equals(address))
                .findFirst()
                .orElseThrow();
        requireFit(source, comparison);
        for (Comparison.Side target : comparison.sides()) {
            List<String> differing = comparison.partitionIds().stream()
                    .filter(id -> !target.digestOf(id).equals(source.digestOf(id)))
                    .toList();
            if (!differing.isEmpty()) {
                target.visit().replace(differing, source.visit(), source.pin().marks());
                differing.forEach(id -> rows.addRow(
                        shardNumber,
                        id,
                        target.visit().replica().toString(),
                        target.digestOf(id).rows(),
                        source.digestOf(id).rows()));
            }
        }
    }

    /** Nobody would send again the deliveries that a target has and the source lacks, so the target would lose them. */
    private static void requireFit(Comparison.Side source, Comparison comparison) {
        if (source.pin().isReplicated()) {
            throw new PandoException(ErrorCode.BAD_ARGUMENTS, "The table is replicated, and mends its own replicas");
        }
        for (Comparison.Side target : comparison.sides()) {
            if (!Comparison.covers(source.pin().marks(), target.pin().marks())) {
                throw new PandoException(
                        ErrorCode.UNFINISHED,
                        "%s lacks deliveries that %s has. %s"
                                .formatted(
                                        source.visit().replica(),
                                        target.visit().replica(),
                                        comparison.isWaiting(source)
                                                ? "They may wait in an outbox: run SYSTEM FLUSH DISTRIBUTED there first"
                                                : "No outbox has them, so repair from another replica"));
            }
        }
    }
}
