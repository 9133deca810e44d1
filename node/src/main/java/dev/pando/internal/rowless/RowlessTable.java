package dev.pando.internal.rowless;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.internal.definition.DefinitionCodec;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.definition.TableKeys;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.internal.storage.Insert;
import dev.pando.core.internal.storage.Storage;
import dev.pando.core.internal.storage.TableEnvironment;
import dev.pando.core.table.Part;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** A table whose directory holds only its definition. */
public abstract sealed class RowlessTable extends Storage permits NullTable, MemoryTable, View, ForwardingView {
    private static final Envelope FORMAT = new Envelope("PDEF", 1);

    private final Monitor altering;
    private volatile TableDefinition definition;
    private volatile boolean isClosed;

    RowlessTable(TableEnvironment environment, TableDefinition definition) {
        super(environment);
        this.definition = definition;
        this.altering = environment.seams().scheduler().newMonitor();
    }

    public static RowlessTable create(TableEnvironment environment, TableDefinition definition) {
        store(environment, definition);
        return open(environment);
    }

    public static RowlessTable open(TableEnvironment environment) {
        Path file = file(environment);
        TableDefinition definition = DefinitionCodec.read(
                FORMAT.open(DurableFiles.read(environment.seams().disk(), file), file));
        if (definition.engine().equals(MemoryTable.ENGINE)) {
            return new MemoryTable(environment, definition);
        }
        if (definition.view().isEmpty() || definition.engine().equals(NullTable.ENGINE)) {
            return new NullTable(environment, definition);
        }
        return definition.view().get().target().isPresent()
                ? new ForwardingView(environment, definition)
                : new View(environment, definition);
    }

    @Override
    public final TableDefinition definition() {
        return definition;
    }

    @Override
    public final List<Part> parts() {
        return List.of();
    }

    @Override
    public Insert.Staged stage(Insert insert) {
        throw new PandoException(ErrorCode.NOT_IMPLEMENTED, "%s is a view, which takes no inserts".formatted(name()));
    }

    @Override
    public final void alter(UnaryOperator<TableDefinition> change, QueryContext context) {
        altering.run(() -> {
            checkOpen();
            TableDefinition next = change.apply(definition).toBuilder()
                    .version(definition.version() + 1)
                    .build();
            Runnable follow = prepareFor(next, context);
            store(environment(), next);
            definition = next;
            follow.run();
        });
    }

    @Override
    public final void drop(QueryContext context) {
        close();
    }

    @Override
    public final void close() {
        altering.run(() -> {
            isClosed = true;
            release();
        });
    }

    /** Under the lock: checks that the table can take a definition, and returns what makes it do so. */
    Runnable prepareFor(TableDefinition next, QueryContext context) {
        return () -> {};
    }

    /** Under the lock: lets go of what the table holds. */
    void release() {}

    /** Runs an action on the open table, with no other and no ALTER beside it. */
    final <T> T locked(Supplier<T> action) {
        return altering.call(() -> {
            checkOpen();
            return action.get();
        });
    }

    final void checkOpen() {
        if (isClosed) {
            throw new PandoException(ErrorCode.TABLE_IS_DROPPED, "Table %s is dropped or closed".formatted(name()));
        }
    }

    private static void store(TableEnvironment environment, TableDefinition definition) {
        if (!definition.keys().equals(TableKeys.NONE)
                || !definition.settings().equals(Settings.NONE)
                || !definition.indexes().isEmpty()
                || definition.hasTtl()) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "A %s table has no keys, indexes, TTL or settings".formatted(definition.engine()));
        }
        DurableFiles.replace(
                environment.seams().disk(),
                file(environment),
                FORMAT.seal(out -> DefinitionCodec.write(out, definition)));
    }

    private static Path file(TableEnvironment environment) {
        return environment.directory().resolve("definition");
    }
}
