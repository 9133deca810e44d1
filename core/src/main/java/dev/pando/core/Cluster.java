package dev.pando.core;

import java.util.List;

/** A named, ordered list of shards, as one entry of ClickHouse's {@code remote_servers}. */
public record Cluster(String name, List<Shard> shards) {
    public Cluster {
        shards = List.copyOf(shards);
        if (name.isEmpty() || name.contains(".")) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS, "A cluster needs a name without dots, but has '%s'".formatted(name));
        }
        if (shards.stream().noneMatch(shard -> shard.weight() > 0)) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS, "Cluster %s needs a shard of weight above 0".formatted(name));
        }
    }

    public static Cluster of(String name, Shard... shards) {
        return new Cluster(name, List.of(shards));
    }

    /** Returns every node of the cluster once, in the order of shards and replicas. */
    public List<Address> nodes() {
        return shards.stream()
                .flatMap(shard -> shard.replicas().stream())
                .distinct()
                .toList();
    }
}
