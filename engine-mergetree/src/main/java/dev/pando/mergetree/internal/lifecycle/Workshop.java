package dev.pando.mergetree.internal.lifecycle;

import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.storage.ScanRequest;
import dev.pando.core.internal.storage.TableEnvironment;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.Field;
import dev.pando.mergetree.internal.data.PartOperations;
import dev.pando.mergetree.internal.data.SortedParts;
import dev.pando.mergetree.internal.state.Mutation;
import dev.pando.mergetree.internal.state.PartDescription;
import dev.pando.mergetree.internal.state.Recipe;
import dev.pando.mergetree.internal.state.SchemaHistory;
import dev.pando.mergetree.internal.store.PartStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A scratch directory in which one loose part is mutated or read, under definitions that need not be the table's. */
final class Workshop implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Workshop.class);
    private static final String DIRECTORY = "scratch";
    /** How much of a part is in memory at a time while it is read. */
    private static final long BLOCK_BYTES = 64 << 20;

    private final TableEnvironment environment;
    private final Disk disk;
    private final QueryContext context;
    private @Nullable PartOperations operations;

    /** Touches no file until there is work to do. */
    Workshop(TableEnvironment table, QueryContext context) {
        Path directory = table.directory()
                .resolve(DIRECTORY)
                .resolve(Hash128.random(table.seams().scheduler()).toString());
        this.environment = new TableEnvironment(table.name(), directory, table.seams(), table.compiler(), table.host());
        this.disk = table.seams().disk();
        this.context = context;
    }

    /** Deletes what a crash has left. */
    static void clear(TableEnvironment table) {
        discard(table.seams().disk(), table.directory().resolve(DIRECTORY));
    }

    /** Returns the part with no mutation due, or nothing if they leave no row. The result lasts until this is closed. */
    Optional<LoosePart> applyMutations(LoosePart part) {
        Optional<LoosePart> current = Optional.of(part);
        while (current.isPresent() && !current.get().description().due().isEmpty()) {
            current = applyFirstMutation(current.get());
        }
        return current;
    }

    /** Passes on the rows of a part in order, as {@code fields} of the last of {@code schemas}. */
    void read(LoosePart part, SchemaHistory schemas, List<Field> fields, Consumer<Block> consumer) {
        bringIn(part);
        ScanRequest request = new ScanRequest(
                fields, environment.compiler().at(schemas.current().zone(), context.now()), context);
        try (BlockStream rows = operations()
                .scan(List.of(part.description().part()), schemas, request)
                .sequential()) {
            inLargeBlocks(rows, consumer);
        }
    }

    /** Passes on rows in order, in blocks that are worth a part each. */
    static void inLargeBlocks(BlockStream rows, Consumer<Block> consumer) {
        List<Block> blocks = new ArrayList<>();
        long bytes = 0;
        for (Block block = rows.next(); block != null; block = rows.next()) {
            if (bytes >= BLOCK_BYTES) {
                consumer.accept(drain(blocks));
                bytes = 0;
            }
            blocks.add(block);
            bytes += block.flatByteSize();
        }
        if (!blocks.isEmpty()) {
            consumer.accept(drain(blocks));
        }
    }

    @Override
    public void close() {
        discard(disk, environment.directory());
    }

    private Optional<LoosePart> applyFirstMutation(LoosePart part) {
        bringIn(part);
        PartDescription description = part.description();
        Mutation mutation = description.due().get(0);
        Hash128 id = Hash128.random(environment.seams().scheduler());
        try {
            return operations()
                    .rewrite(
                            new Recipe.Mutate(description.part(), mutation),
                            description.schemas(),
                            new PartOperations.Target(id, directory(id)),
                            context.workers(),
                            context.control()::isCancelled)
                    .map(files -> new LoosePart(directory(files.id()), description.mutatedTo(files)));
        } catch (PandoException e) {
            throw e.withContext("The mutation %s is due on part %s, and fails"
                    .formatted(Quoting.string(mutation.text()), part.name()));
        }
    }

    private void bringIn(LoosePart part) {
        Path directory = directory(part.files().id());
        if (!disk.exists(directory)) {
            DurableFiles.createDirectories(disk, PartStore.partsDirectory(environment));
            Carry.LINK.directory(disk, part.directory(), directory);
        }
    }

    private Path directory(Hash128 id) {
        return PartStore.partsDirectory(environment).resolve(id.toString());
    }

    /** The table's own would not do: it remembers definitions by their versions, which mean other things here. */
    private PartOperations operations() {
        if (operations == null) {
            operations = new SortedParts(environment);
        }
        return operations;
    }

    private static Block drain(List<Block> blocks) {
        Block all = Block.concatenate(List.copyOf(blocks));
        blocks.clear();
        return all;
    }

    private static void discard(Disk disk, Path directory) {
        try {
            if (disk.exists(directory)) {
                disk.delete(directory);
            }
        } catch (PandoException e) {
            LOG.warn("Cannot delete {} until the next start", directory, e);
        }
    }
}
