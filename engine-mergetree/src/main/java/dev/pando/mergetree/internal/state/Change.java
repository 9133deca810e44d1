package dev.pando.mergetree.internal.state;

import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.storage.Insert;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** One step of a table's history. The files that it names are already on some replica's disk. */
public sealed interface Change {
    /** Returns the files that were written for this change. */
    default List<WrittenPart> written() {
        return List.of();
    }

    /**
     * Adds one block's parts, one for each partition, all at once.
     *
     * @param identity present if a repeat of the block is to be dropped
     */
    record AddParts(
            List<WrittenPart> written, Optional<Identity> identity, Optional<Insert.Delivery> delivery, Instant madeAt)
            implements Change {
        public AddParts {
            written = List.copyOf(written);
        }
    }

    /** Adds parts that hold the rows of several inserts. It is refused whole if one of them is a repeat. */
    record AddShared(List<WrittenPart> written, List<Share> shares, Instant madeAt) implements Change {
        public AddShared {
            written = List.copyOf(written);
            shares = List.copyOf(shares);
        }
    }

    /** One insert, and the partitions that it has rows for. */
    record Share(Optional<Identity> identity, List<String> partitionIds) {}

    /** What tells a repeated insert: a hash of the caller's token, or else of the rows. */
    record Identity(Hash128 hash, boolean isToken) {}

    /** Replaces adjacent parts by their merge, or by nothing if no row is left. */
    record Merge(List<PartName> sources, MergeOptions options, Optional<WrittenPart> result) implements Change {
        public Merge {
            sources = List.copyOf(sources);
        }

        @Override
        public List<WrittenPart> written() {
            return result.stream().toList();
        }
    }

    /** Makes a mutation due on every part that exists. */
    record StartMutation(Mutation mutation) implements Change {}

    /** Replaces a part by the result of the first mutation due on it, or by nothing if no row is left. */
    record MutatePart(PartName source, long mutationId, Optional<WrittenPart> result) implements Change {
        @Override
        public List<WrittenPart> written() {
            return result.stream().toList();
        }
    }

    /** Gives up on an unfinished mutation. The parts that it has rewritten stay rewritten. */
    record KillMutation(long mutationId) implements Change {}

    /**
     * Replaces the definition by its next version.
     *
     * @param checkedAt present if a conversion of a column can fail: the {@link TableState#partsAdded} of the state whose every value was found to convert
     */
    record Alter(SchemaHistory.Version next, Optional<Long> checkedAt) implements Change {}

    /** Removes every part of one partition, or of all. */
    record DropParts(Optional<String> partitionId) implements Change {}

    /**
     * Removes exactly these parts, which must all be active.
     *
     * @param copiedAt present if the parts live on elsewhere: the {@link Mutations#latestId} that their copies reflect
     * @param receipt kept by the state, so that whoever moves the parts can tell after a crash that this happened
     */
    record RemoveParts(List<PartName> parts, Optional<Long> copiedAt, Optional<Hash128> receipt) implements Change {
        public RemoveParts {
            parts = List.copyOf(parts);
        }
    }

    /**
     * Adds parts that come from elsewhere, all at once and under new block numbers. They are never taken for repeats.
     *
     * @param replaced the partitions whose parts are removed in the same step
     * @param needsEmptyTable whether the change is refused if the table has any part
     * @param receipt as in {@link RemoveParts}
     */
    record ImportParts(
            List<WrittenPart> written, List<String> replaced, boolean needsEmptyTable, Optional<Hash128> receipt)
            implements Change {
        public ImportParts {
            written = List.copyOf(written);
            replaced = List.copyOf(replaced);
        }
    }

    /** Swaps parts for another replica's rows, and takes on the deliveries that those rows came by. */
    record RepairParts(List<WrittenPart> written, RemoveParts removal, List<RaisedMark> marks) implements Change {
        public RepairParts {
            written = List.copyOf(written);
            marks = List.copyOf(marks);
        }
    }

    /** A queue's highest sequence, which must still be {@code from}: 0 for a queue that the table does not know. */
    record RaisedMark(Hash128 queue, long from, long to) {}

    /** Forgets receipts that have served their purpose. */
    record ForgetReceipts(List<Hash128> receipts) implements Change {
        public ForgetReceipts {
            receipts = List.copyOf(receipts);
        }
    }
}
