package dev.pando.query.internal.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.Field;
import dev.pando.query.internal.format.Format;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.format.HeaderMapping;
import dev.pando.query.internal.format.LoadedBlock;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads CSV or tab-separated text on all of a statement's threads.
 *
 * <p>The text is cut at line breaks without knowing whether they are inside a quoted field. A piece that ends in the
 * middle of a row shows that its cut was wrong; the pieces after it are then thrown away and read again as one.
 */
final class DelimitedReader implements Format.Reader {
    private static final int PIECE_BYTES = 1 << 20;

    private final TextBuffer buffer;
    private final List<Field> columns;
    private final QueryContext query;
    private final Supplier<FieldScanner> scanners;
    private final int headerRows;
    private final Deque<LoadedBlock> ready = new ArrayDeque<>();
    private @Nullable DelimitedRows parser;
    private int expectedRows = 16;

    DelimitedReader(
            InputStream source,
            List<Field> columns,
            FormatContext context,
            Supplier<FieldScanner> scanners,
            int headerRows) {
        this.buffer = new TextBuffer(source);
        this.columns = columns;
        this.query = context.query();
        this.scanners = scanners;
        this.headerRows = headerRows;
    }

    @Override
    public @Nullable LoadedBlock next() throws IOException {
        if (parser == null) {
            buffer.fill();
            parser = new DelimitedRows(columns, readHeader(), query.zone());
            parseWindow(parser);
        }
        while (ready.isEmpty() && !buffer.isAtEnd()) {
            query.checkNotCancelled();
            buffer.fill();
            parseWindow(parser);
        }
        return ready.poll();
    }

    private void parseWindow(DelimitedRows rows) {
        List<Piece> pieces = cut();
        List<DelimitedRows.Parsed> results =
                query.workers().map(pieces, piece -> rows.parse(scanner(piece), expectedRows));
        for (int i = 0; i < pieces.size(); i++) {
            accept(results.get(i));
            if (buffer.start() < pieces.get(i).to() && i + 1 < pieces.size()) {
                accept(rows.parse(scanner(new Piece(buffer.start(), buffer.end())), expectedRows));
                return;
            }
        }
    }

    private record Piece(int from, int to) {}

    private List<Piece> cut() {
        List<Piece> pieces = new ArrayList<>();
        for (int from = buffer.start(); from < buffer.end(); ) {
            int to = Math.min(buffer.end(), from + PIECE_BYTES);
            while (to < buffer.end() && buffer.bytes()[to - 1] != '\n') {
                to++;
            }
            pieces.add(new Piece(from, to));
            from = to;
        }
        return pieces;
    }

    private FieldScanner scanner(Piece piece) {
        FieldScanner scanner = scanners.get();
        scanner.reset(buffer.bytes(), piece.from(), piece.to(), buffer.isAtEnd() && piece.to() == buffer.end());
        return scanner;
    }

    private void accept(DelimitedRows.Parsed parsed) {
        PandoException error = parsed.error();
        if (error != null) {
            throw new PandoException(
                    error.code(),
                    "Line %d, %s".formatted(buffer.lineAt(parsed.errorPosition()), error.reason()),
                    error);
        }
        buffer.consume(parsed.end(), parsed.lines());
        int rows = parsed.block().rows().rowCount();
        if (rows > 0) {
            ready.add(parsed.block());
            expectedRows = Math.max(expectedRows, Math.min(rows + rows / 8, PIECE_BYTES / columns.size()));
        }
    }

    /** Consumes the header, if the format has one or the first row looks like one, and returns each field's column. */
    private int[] readHeader() throws IOException {
        List<String> names = peekRow();
        if (names.isEmpty() || (headerRows == 0 && !HeaderMapping.isHeader(names, columns))) {
            return HeaderMapping.byPosition(columns);
        }
        int[] targets =
                HeaderMapping.byName(names, columns, query, scanners.get().delimiterHint());
        skipRow();
        if (headerRows > 1) {
            checkTypes(peekRow(), targets);
            skipRow();
        } else if (headerRows == 0 && HeaderMapping.isTypes(peekRow(), targets, columns)) {
            skipRow();
        }
        return targets;
    }

    private void checkTypes(List<String> types, int[] targets) {
        for (int i = 0; i < Math.min(types.size(), targets.length); i++) {
            Field column = targets[i] == HeaderMapping.SKIPPED ? null : columns.get(targets[i]);
            if (column != null && !HeaderMapping.isTypeOf(types.get(i), column)) {
                throw new PandoException(
                        ErrorCode.INCORRECT_DATA,
                        "The header gives the type %s for the column %s"
                                .formatted(Quoting.string(types.get(i)), column));
            }
        }
    }

    private List<String> peekRow() throws IOException {
        List<String> fields = new ArrayList<>();
        scanRow(fields);
        return fields;
    }

    private void skipRow() throws IOException {
        FieldScanner after = scanRow(new ArrayList<>());
        buffer.consume(after.position, after.lines);
    }

    /** Reads the next row as text, if there is one, and returns a scanner that is past it. */
    private FieldScanner scanRow(List<String> fields) throws IOException {
        while (true) {
            FieldScanner scanner = scanner(new Piece(buffer.start(), buffer.end()));
            fields.clear();
            while (headerRows > 0 && scanner.skipEmptyLine()) {
                buffer.consume(scanner.position, scanner.lines);
                scanner.lines = 0;
            }
            if (buffer.start() == buffer.end() && buffer.isAtEnd()) {
                return scanner;
            }
            try {
                boolean hasBareReturn = false;
                while (scanner.next(false)) {
                    hasBareReturn |= scanner.hasBareCarriageReturn();
                    fields.add(new String(scanner.value, scanner.from, scanner.to - scanner.from, UTF_8));
                    if (scanner.endsRow && hasBareReturn && scanner.lines == 0) {
                        // The whole text would be taken for one row, or for a header with no rows.
                        throw new PandoException(
                                ErrorCode.INCORRECT_DATA, "The lines end in CR alone; convert them to LF or CR LF");
                    }
                    if (scanner.endsRow) {
                        return scanner;
                    }
                }
            } catch (PandoException e) {
                throw e.withContext("Line %d, column %d".formatted(buffer.lineAt(scanner.position), fields.size() + 1));
            }
            buffer.fill();
        }
    }
}
