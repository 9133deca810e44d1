package dev.pando.mergetree.internal.data;

import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.execution.Workers;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.storage.Insert;
import dev.pando.core.internal.storage.Scan;
import dev.pando.core.internal.storage.ScanRequest;
import dev.pando.core.type.Field;
import dev.pando.mergetree.internal.expiry.Outlook;
import dev.pando.mergetree.internal.part.PartCache;
import dev.pando.mergetree.internal.part.PartReport;
import dev.pando.mergetree.internal.part.PartStatistics;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.MergeOptions;
import dev.pando.mergetree.internal.state.Mutation;
import dev.pando.mergetree.internal.state.Recipe;
import dev.pando.mergetree.internal.state.SchemaHistory;
import dev.pando.mergetree.internal.state.WrittenPart;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * All that one table does with the contents of its parts. Any thread may call it. Parts are read from the directory of
 * their id under the table's parts directory, and callers keep them from being deleted meanwhile.
 *
 * <p>What is written is synced, up to the entry of the new directory in its parent, before the call returns. After a
 * failure the caller deletes the targets.
 */
public interface PartOperations {
    /** Fails if the engine cannot hold a table of this definition. */
    void checkDefinition(TableDefinition definition);

    /**
     * Fails if parts written under {@code before} cannot be read, and stay sorted, under {@code after}.
     *
     * @return the columns of {@code after} for which that also depends on the values
     */
    List<Field> checkAlter(TableDefinition before, TableDefinition after);

    /** Fails if a part's values do not convert to these columns of the last version, which is only proposed. */
    void tryReading(CommittedPart part, List<Field> columns, SchemaHistory schemas, QueryContext context);

    /** Fails if the table cannot be merged in this way. */
    void checkMerge(TableDefinition definition, MergeOptions options);

    /** Reads a part's TTL columns, to see when it will have to be rewritten. */
    Outlook outlook(CommittedPart part, SchemaHistory schemas, Instant now);

    /** Fails if the mutation is not valid under the definition, assigns to a key, or is not deterministic. */
    void checkMutation(TableDefinition definition, Mutation mutation);

    /** Does all that can refuse a block, and writes nothing. */
    Prepared prepare(Insert insert);

    /** An insert that only the disk can still fail, alone or joined with others, and the partitions of its rows. */
    record Prepared(Insert insert, List<String> partitionIds) {}

    /** Tells {@code listener}, which must not block, of each part whose files are found to be damaged. */
    void onDamage(Consumer<Hash128> listener);

    /** Returns whether an error says that files are not as they were written. */
    static boolean isDamage(PandoException error) {
        return PartCache.isDamage(error);
    }

    /** Writes one sorted part for each partition that the rows fall in, in the order that the partitions first occur. */
    List<WrittenPart> write(Insert insert, Supplier<Target> targets);

    /**
     * Follows a recipe. The same recipe gives the same bytes on any node, with any number of threads.
     *
     * @param cancelled asked between blocks; once it is true the call fails with ABORTED
     * @return nothing if no row is left, and the source's own files if a mutation matched no row
     */
    Optional<WrittenPart> rewrite(
            Recipe recipe, SchemaHistory schemas, Target target, Workers workers, BooleanSupplier cancelled);

    /** Returns the columns that {@link #scan} offers beside the table's own. */
    List<Field> virtualColumns(TableDefinition definition);

    /** Reads parts, which are in order of name, under the current definition of {@code schemas}. */
    Scan scan(List<CommittedPart> parts, SchemaHistory schemas, ScanRequest request);

    /** Returns the id of the partition that has these values, one constant for each element of the partition key. */
    String partitionId(TableDefinition definition, List<Expression.Constant> values);

    /** Returns a part's sizes and its values of the partition key. */
    PartStatistics statistics(WrittenPart part);

    PartReport report(WrittenPart part);

    /** Returns how much has been read from the files of parts since the table opened. */
    long bytesRead();

    /** Reads every byte in {@code directory}, and fails, naming the file, unless it holds exactly this part. */
    void verify(WrittenPart part, Path directory);

    /** Lets go of what is cached about a part that is being deleted. */
    void forget(Hash128 id);

    /** Where to write a new part: a directory that does not exist yet, under one that does. */
    record Target(Hash128 id, Path directory) {}
}
