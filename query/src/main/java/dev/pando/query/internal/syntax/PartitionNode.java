package dev.pando.query.internal.syntax;

/** The partitions, or the one part, that a statement acts on. */
public sealed interface PartitionNode {
    /** {@code PARTITION 202401} or {@code PARTITION ('eu', 1)}: a value of the partition key. */
    record ByValue(ExpressionNode value) implements PartitionNode {}

    /** {@code PARTITION ID '202401'}. */
    record ById(String id) implements PartitionNode {}

    /** {@code PARTITION ALL}. */
    record AllPartitions() implements PartitionNode {}

    /** {@code PART 'all_1_1_0'}, which only DROP, DETACH, ATTACH and CHECK take. */
    record SinglePart(String name) implements PartitionNode {}
}
