package dev.pando.core.internal.storage;

import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.table.Table;
import dev.pando.core.table.TableName;
import dev.pando.core.table.WriteResult;
import dev.pando.core.type.Field;
import java.util.List;
import java.util.function.UnaryOperator;

/** What every engine extends: a {@link Table}, with the operations that statements need. */
public abstract class Storage implements Table, Relation, AutoCloseable {
    private final TableEnvironment environment;

    protected Storage(TableEnvironment environment) {
        this.environment = environment;
    }

    /** Writes one block to disk, where it has no effect until it is committed. */
    public abstract Insert.Staged stage(Insert insert);

    /**
     * Replaces the definition with {@code change} of it, and raises its version. Columns keep their ids. If another
     * ALTER gets in first, {@code change} is called again.
     */
    public abstract void alter(UnaryOperator<TableDefinition> change, QueryContext context);

    /**
     * Closes the table for good, and removes what it keeps outside its directory. The caller deletes the directory
     * {@linkplain #whenUnused when it is unused}. If this fails, the table is still open.
     */
    public abstract void drop(QueryContext context);

    /** Stops background work and waits for it. Later operations fail with TABLE_IS_DROPPED. */
    @Override
    public abstract void close();

    /** Runs {@code action} once no scan of this closed table is open, which may be at once. */
    public void whenUnused(Runnable action) {
        action.run();
    }

    public final TableEnvironment environment() {
        return environment;
    }

    @Override
    public final TableName name() {
        return environment.name().get();
    }

    @Override
    public final String engine() {
        return definition().engine();
    }

    @Override
    public final List<Field> columns() {
        return definition().ordinaryFields();
    }

    @Override
    public final WriteResult write(Block rows) {
        return environment.host().write(this, rows);
    }

    @Override
    public final BlockStream scan(List<String> columns) {
        return environment.host().scan(this, columns);
    }
}
