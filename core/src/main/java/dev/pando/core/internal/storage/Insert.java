package dev.pando.core.internal.storage;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.type.Field;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * One block for an engine to store.
 *
 * @param definition what the block was built under, which an ALTER may have outdated since
 * @param rows at least one, with the definition's stored columns in order
 * @param given what the client gave of those rows, in the order of the columns' ids. It tells a repeat, which defaults
 *     would not: they may be random, and come and go with ALTERs
 * @param blockIndex the block's place in its statement, from 0
 * @param delivery present when a Distributed table's outbox sent the block
 */
public record Insert(
        TableDefinition definition,
        Block rows,
        List<Given> given,
        int blockIndex,
        Optional<Delivery> delivery,
        QueryContext context) {
    /** Makes an insert whose rows were given in full. */
    public Insert(
            TableDefinition definition, Block rows, int blockIndex, Optional<Delivery> delivery, QueryContext context) {
        this(
                definition,
                rows,
                Given.all(definition, definition.storedFields(), rows, position -> new BitSet()),
                blockIndex,
                delivery,
                context);
    }

    /** A column's values, but for the rows in which it was omitted. */
    public record Given(int columnId, Column values, BitSet omitted) {
        /** Returns the columns of a block that have a value in some row. */
        public static List<Given> all(
                TableDefinition definition, List<Field> fields, Block rows, IntFunction<BitSet> omitted) {
            return IntStream.range(0, fields.size())
                    .mapToObj(position -> new Given(
                            definition
                                    .column(fields.get(position).name())
                                    .orElseThrow()
                                    .id(),
                            rows.column(position),
                            omitted.apply(position)))
                    .filter(column -> column.omitted.cardinality() < rows.rowCount())
                    .sorted(Comparator.comparingInt(Given::columnId))
                    .toList();
        }
    }
    /**
     * A block's place in an outbox queue. A table stores the highest sequence of each queue together with the rows, and
     * takes anything up to it for a duplicate.
     *
     * @param first less than {@code sequence} if the block joins several deliveries, and must be refused if only some
     *     of them are duplicates
     */
    public record Delivery(Hash128 queue, long first, long sequence) {
        public Delivery(Hash128 queue, long sequence) {
            this(queue, sequence, sequence);
        }
    }

    /**
     * What came of a commit.
     *
     * @param identity if the table remembers the block: the same for every repeat, and new once it is forgotten
     */
    public record Outcome(boolean wasDuplicate, Optional<Hash128> identity) {
        /** The outcome in a table that cannot tell a repeat. */
        public static final Outcome UNTRACKED = new Outcome(false, Optional.empty());
    }

    /** A block that is on disk. Exactly one of the methods is called, once. */
    public interface Staged {
        /**
         * Makes the block part of the table, whole or not at all, unless it is a duplicate.
         *
         * @param derivedIdentity stands in for a token, if a materialized view made the block of one that has an identity
         */
        Outcome commit(Optional<Hash128> derivedIdentity);

        void discard();
    }
}
