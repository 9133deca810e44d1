package dev.pando.internal.statement;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.storage.Storage;
import dev.pando.internal.file.DataSource;
import dev.pando.internal.file.FormatDetection;
import dev.pando.internal.file.SourceReader;
import dev.pando.internal.insert.InsertPipeline;
import dev.pando.internal.insert.InsertTally;
import dev.pando.mergetree.internal.table.WriteSettings;
import dev.pando.query.internal.format.Format;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.format.LoadedBlock;
import dev.pando.query.internal.syntax.QueryNode;
import dev.pando.query.internal.syntax.Statement;
import java.io.IOException;
import java.util.List;

/** Runs INSERT, and counts its rows in {@code tally}. */
record Inserts(Services services, InsertTally tally) {
    void insertData(Statement.InsertData insert, Request request, FormatContext context) {
        Format.Input format = services.formats().input(insert.format());
        try (InsertPipeline pipeline = services.newInsert(
                        services.table(insert.table(), context.query()), insert.columns(), context.query());
                Format.Reader reader = format.open(request.data(), pipeline.columns(), context)) {
            for (LoadedBlock block = reader.next(); block != null; block = reader.next()) {
                add(block, pipeline, context.query());
            }
            request.parameters().requireAllTaken();
            pipeline.commit(tally);
        } catch (IOException e) {
            throw new PandoException(
                    ErrorCode.CANNOT_READ_ALL_DATA,
                    "Nothing was inserted, because the rows could not be read to their end: " + e,
                    e);
        }
    }

    void insertFile(Statement.InsertFile insert, FormatContext context) {
        List<DataSource> files = services.userFiles(context.query())
                .requireAnyPath("FROM INFILE", ErrorCode.SUPPORT_IS_DISABLED, "send the rows as the request's body")
                .find(insert.file().path(), insert.file().compression());
        Format.Input format = services.formats().input(FormatDetection.forInsert(insert, files, services.formats()));
        try (InsertPipeline pipeline = services.newInsert(
                        services.table(insert.table(), context.query()), insert.columns(), context.query());
                SourceReader reader = new SourceReader(files, format, pipeline.columns(), context)) {
            for (LoadedBlock block = reader.next(); block != null; block = reader.next()) {
                add(block, pipeline, context.query());
            }
            pipeline.commit(tally);
        }
    }

    void insertSelect(Storage table, List<String> columns, QueryNode query, QueryContext context) {
        // Running a query again is no retry of its insert, so only a token makes it one.
        boolean hasToken =
                !context.get(WriteSettings.INSERT_DEDUPLICATION_TOKEN).isEmpty();
        QueryContext writing = hasToken
                ? context
                : context.withSettings(context.settings().with(WriteSettings.INSERT_DEDUPLICATE, "0"));
        try (InsertPipeline pipeline = services.newInsert(table, columns, writing)) {
            try (BlockStream rows = services.queries().select(query, context)) {
                pipeline.addConverted(rows);
            }
            pipeline.commit(tally);
        }
    }

    private static void add(LoadedBlock block, InsertPipeline pipeline, QueryContext context) {
        context.control()
                .progress()
                .addInput(block.rows().rowCount(), block.rows().byteSize());
        pipeline.add(block);
    }
}
