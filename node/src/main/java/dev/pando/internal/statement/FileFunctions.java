package dev.pando.internal.statement;

import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.storage.Relation;
import dev.pando.core.type.Field;
import dev.pando.internal.file.DataSource;
import dev.pando.internal.file.FormatDetection;
import dev.pando.internal.file.FormattedRows;
import dev.pando.internal.file.SourceReader;
import dev.pando.query.internal.analyzer.TableCall;
import dev.pando.query.internal.format.Format;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.syntax.FileClause;
import java.util.List;

/** The table functions {@code file} and {@code format}. */
record FileFunctions(Services services) {
    Relation file(TableCall call) {
        call.requireArguments(1, 4, "path[, format[, structure[, compression]]]");
        return rows(
                services.userFiles(call.context()).find(call.text(0), argument(call, 3)),
                argument(call, 1),
                argument(call, 2),
                call.context());
    }

    Relation format(TableCall call) {
        call.requireArguments(1, 3, "[format, [structure, ]]data");
        int last = call.arguments().size() - 1;
        return rows(
                List.of(new DataSource.Inline(call.bytes(last))),
                last > 0 ? call.text(0) : FileClause.AUTOMATIC,
                last > 1 ? call.text(1) : FileClause.AUTOMATIC,
                call.context());
    }

    private Relation rows(List<DataSource> sources, String formatName, String structure, QueryContext query) {
        boolean isDetected = formatName.equals(FileClause.AUTOMATIC) && !sources.isEmpty();
        String fallback = formatName.equals(FileClause.AUTOMATIC) ? "TabSeparated" : formatName;
        Format.Input format = services.formats()
                .input(isDetected ? FormatDetection.of(sources.get(0), services.formats()) : fallback);
        FormatContext context = new FormatContext(
                query, new InsertedValues(new Parameters(query.settings()), services.constants(query)));
        boolean isInferred = structure.equals(FileClause.AUTOMATIC);
        List<Field> columns =
                isInferred ? SourceReader.inferColumns(sources, format, context) : TableCall.structure(structure);
        return new FormattedRows(sources, format, columns, isInferred, context);
    }

    private static String argument(TableCall call, int position) {
        return position < call.arguments().size() ? call.text(position) : FileClause.AUTOMATIC;
    }
}
