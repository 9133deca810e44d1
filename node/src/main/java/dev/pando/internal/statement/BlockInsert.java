package dev.pando.internal.statement;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.table.TableName;
import dev.pando.core.table.WriteResult;
import dev.pando.core.type.Field;
import dev.pando.internal.insert.InsertPipeline;
import dev.pando.internal.process.QueryKind;
import dev.pando.internal.process.RunningQuery;
import dev.pando.query.internal.format.LoadedBlock;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A series of inserts into one table, whose rows come as blocks. Each is a statement from its first block on. One thread uses it. */
public final class BlockInsert {
    private final Services services;
    private final TableName table;
    private final Settings settings;
    private final List<Field> columns;
    private WriteResult committed = new WriteResult(0, 0);
    private @Nullable Open open;

    private record Open(RunningQuery query, InsertPipeline pipeline) {}

    /** Takes the named columns, or all that INSERT may give if none is named. */
    public BlockInsert(Services services, TableName table, List<String> names, Settings settings) {
        ReadOnly.requireWritable(settings);
        this.services = services;
        this.table = table;
        this.settings = settings;
        try (InsertPipeline probe = services.newInsert(services.catalog().table(table), names, context())) {
            this.columns = probe.columns();
        }
    }

    public List<Field> columns() {
        return columns;
    }

    public ZoneId zone() {
        return context().zone();
    }

    /** Adds rows to the open insert. A failure discards all of that. */
    public void add(LoadedBlock rows) {
        Open current = open == null ? begin() : open;
        open = current;
        run(current, () -> current.pipeline.add(rows));
    }

    public WriteResult commit() {
        Open current = open;
        if (current == null) {
            return new WriteResult(0, 0);
        }
        run(current, () -> current.pipeline.commit(current.query.inserted()));
        discard();
        return current.query.inserted().result();
    }

    /** Ends the open insert, and drops what it has not committed. */
    public void discard() {
        Open current = open;
        open = null;
        if (current != null) {
            WriteResult more = current.query.inserted().result();
            committed = new WriteResult(
                    committed.writtenRows() + more.writtenRows(),
                    committed.deduplicatedRows() + more.deduplicatedRows());
            current.query.finish();
            current.pipeline.close();
        }
    }

    public WriteResult committed() {
        return committed;
    }

    private Open begin() {
        RunningQuery query =
                services.processes().start("", "INSERT INTO " + table.toSql(), QueryKind.INSERT, context());
        return query.step(() -> {
            InsertPipeline pipeline = services.newInsert(
                    services.catalog().table(table),
                    columns.stream().map(Field::name).toList(),
                    query.context());
            if (!pipeline.columns().equals(columns)) {
                throw new PandoException(
                        ErrorCode.INCOMPATIBLE_COLUMNS,
                        "The columns of %s have changed from %s to %s".formatted(table, columns, pipeline.columns()));
            }
            return new Open(query, pipeline);
        });
    }

    private void run(Open current, Runnable step) {
        try {
            var unused = current.query.step(() -> {
                step.run();
                return current;
            });
        } catch (RuntimeException e) {
            discard();
            throw e;
        }
    }

    private QueryContext context() {
        return services.newContext(settings, table.database());
    }
}
