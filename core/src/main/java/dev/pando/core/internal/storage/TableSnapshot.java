package dev.pando.core.internal.storage;

import dev.pando.core.PandoException;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.seam.Registration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** A local table's rows at one moment, to be compared with another replica's or replaced by them. */
public interface TableSnapshot extends AutoCloseable {
    TableDefinition definition();

    /** Returns the highest sequence taken from each outbox queue. */
    Map<Hash128, Long> marks();

    List<String> partitionIds();

    /**
     * Reads the stored columns of a partition, oldest part first.
     *
     * @param combined whether to read what merges would leave, as FINAL does
     */
    BlockStream read(String partitionId, boolean combined);

    /**
     * In one change, swaps what this snapshot has of some partitions for other rows, and raises the marks that are
     * lower than theirs. Rows that have arrived since the snapshot stay, and the old parts are kept detached.
     *
     * @param pause keeps deliveries away until its result is closed
     * @throws PandoException CANNOT_ASSIGN_OPTIMIZE if the table has moved on in a way that spoils the swap
     */
    void replace(
            List<String> partitionIds,
            Function<String, BlockStream> rows,
            Map<Hash128, Long> marks,
            Supplier<Registration> pause);

    @Override
    void close();
}
