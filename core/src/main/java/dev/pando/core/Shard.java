package dev.pando.core;

import java.util.List;

/**
 * A share of a distributed table's rows, and the nodes that each hold a copy of it.
 *
 * @param weight the shard's share of writes, relative to the others; a shard of weight 0 is only read
 * @param internalReplication true if the replicas copy rows among themselves, so that one of them is sent each write;
 *     false if every replica must be sent it
 * @param replicas at least one address, each at most once
 */
public record Shard(int weight, boolean internalReplication, List<Address> replicas) {
    public Shard {
        replicas = List.copyOf(replicas);
        if (weight < 0) {
            throw new PandoException(ErrorCode.BAD_ARGUMENTS, "A shard's weight cannot be negative, but is " + weight);
        }
        if (replicas.isEmpty()) {
            throw new PandoException(ErrorCode.SHARD_HAS_NO_CONNECTIONS, "A shard needs at least one replica");
        }
        if (replicas.stream().distinct().count() < replicas.size()) {
            throw new PandoException(ErrorCode.BAD_ARGUMENTS, "A shard names a replica twice: " + replicas);
        }
    }

    /** Returns a shard of weight 1 whose replicas are each sent every write: logical consistency. */
    public static Shard logical(Address... replicas) {
        return new Shard(1, false, List.of(replicas));
    }

    /** Returns a shard of weight 1 whose replicas follow one log: physical consistency. */
    public static Shard physical(Address... replicas) {
        return new Shard(1, true, List.of(replicas));
    }

    public Shard withWeight(int newWeight) {
        return new Shard(newWeight, internalReplication, replicas);
    }
}
