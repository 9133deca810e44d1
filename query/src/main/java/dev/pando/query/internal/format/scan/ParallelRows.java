package dev.pando.query.internal.format.scan;

import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.type.Field;
import dev.pando.query.internal.format.Format;
import dev.pando.query.internal.format.FormatSettings;
import dev.pando.query.internal.format.LoadedBlock;
import dev.pando.query.internal.format.RowCollector;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads rows of text on all of a statement's threads.
 *
 * <p>The text is cut at line breaks without knowing whether they are inside a row. A piece that ends in the middle of a
 * row shows that its cut was wrong; the pieces after it are then thrown away and read again as one.
 */
public final class ParallelRows implements Format.Reader {
    private static final int PIECE_BYTES = 1 << 20;

    private final TextBuffer buffer;
    private final List<Field> columns;
    private final QueryContext query;
    private final RowParser.Factory parsers;
    private final long allowedErrors;
    private final double allowedRatio;
    private final Deque<LoadedBlock> ready = new ArrayDeque<>();
    private int expectedRows = 16;

    /** The rows of an earlier piece of the usual size. */
    private @Nullable Block sample;

    private boolean isWindowParsed;
    private boolean isStopped;
    private long rowsSeen;
    private long errors;

    private record Piece(int from, int to) {}

    /** A row that was passed over, with the number of good rows of its piece before it. */
    private record BadRow(int start, int goodRows) {}

    /** The whole rows of a piece, which end at {@code end} after {@code lines} line breaks. */
    private record Parsed(
            Piece piece, LoadedBlock block, int end, int lines, List<BadRow> badRows, boolean isStopped) {}

    /** Reads from the buffer's start until the input ends, or the parser stops. The rest stays in the buffer. */
    public ParallelRows(TextBuffer buffer, List<Field> columns, QueryContext query, RowParser.Factory parsers) {
        this.buffer = buffer;
        this.columns = columns;
        this.query = query;
        this.parsers = parsers;
        this.allowedErrors = query.get(FormatSettings.ALLOW_ERRORS);
        this.allowedRatio = query.get(FormatSettings.ALLOW_ERRORS_RATIO);
    }

    @Override
    public @Nullable LoadedBlock next() throws IOException {
        while (ready.isEmpty() && !isStopped && !(isWindowParsed && buffer.isAtEnd())) {
            query.checkNotCancelled();
            if (isWindowParsed) {
                buffer.fill();
            }
            parseWindow();
            isWindowParsed = true;
        }
        return ready.poll();
    }

    private void parseWindow() {
        for (Parsed parsed : query.workers().map(cut(), this::parse)) {
            accept(parsed);
            if (buffer.start() < parsed.piece().to()) {
                if (!isStopped && parsed.piece().to() < buffer.end()) {
                    accept(parse(new Piece(buffer.start(), buffer.end())));
                }
                return;
            }
        }
    }

    private List<Piece> cut() {
        List<Piece> pieces = new ArrayList<>();
        for (int from = buffer.start(); from < buffer.end(); ) {
            int lineEnd = ByteWords.lineEnd(buffer.bytes(), Math.min(buffer.end(), from + PIECE_BYTES), buffer.end());
            int to = Math.min(buffer.end(), lineEnd + 1);
            pieces.add(new Piece(from, to));
            from = to;
        }
        return pieces;
    }

    private boolean isLast(Piece piece) {
        return buffer.isAtEnd() && piece.to() == buffer.end();
    }

    private Parsed parse(Piece piece) {
        byte[] text = buffer.bytes();
        RowCollector rows = new RowCollector(columns, expectedRows, query);
        if (sample != null && piece.to() - piece.from() >= PIECE_BYTES) {
            rows.expectStringsOf(sample);
        }
        RowParser parser = parsers.open(text, piece.from(), piece.to(), isLast(piece), rows);
        List<BadRow> badRows = new ArrayList<>();
        int end = piece.from();
        int steps = 0;
        RowParser.Step step = RowParser.Step.TAKEN;
        while (end < piece.to()
                && step == RowParser.Step.TAKEN
                && (allowedRatio > 0 || badRows.size() <= allowedErrors)) {
            try {
                step = parser.parse(end);
                if (step == RowParser.Step.TAKEN) {
                    end = parser.position();
                    steps++;
                }
            } catch (PandoException explainedIfItCounts) {
                rows.dropRow();
                int lineEnd = ByteWords.lineEnd(text, Math.max(end, parser.position() - 1), piece.to());
                if (lineEnd == piece.to() && !isLast(piece) && (allowedRatio > 0 || allowedErrors > 0)) {
                    break;
                }
                badRows.add(new BadRow(end, rows.rows()));
                end = Math.min(piece.to(), lineEnd + 1);
            }
        }
        int lines =
                badRows.isEmpty() && parser.tookOneLineEach() ? steps : ByteWords.countLines(text, piece.from(), end);
        return new Parsed(piece, rows.build(), end, lines, badRows, step == RowParser.Step.STOPPED);
    }

    private void accept(Parsed parsed) {
        for (BadRow bad : parsed.badRows()) {
            errors++;
            if (errors > allowedErrors
                    && (double) errors > allowedRatio * (double) (rowsSeen + bad.goodRows() + errors)) {
                throw explain(bad, parsed.piece());
            }
        }
        buffer.consume(parsed.end(), parsed.lines());
        isStopped = parsed.isStopped();
        int rows = parsed.block().rows().rowCount();
        rowsSeen += rows;
        if (rows > 0) {
            ready.add(parsed.block());
            if ((parsed.piece().to() - parsed.piece().from()) / PIECE_BYTES == 1) {
                sample = parsed.block().rows();
            }
            expectedRows = Math.max(expectedRows, Math.min(rows + rows / 8, PIECE_BYTES / Math.max(1, columns.size())));
        }
    }

    /** Parses a bad row again, since keeping the error of each would take too much memory. */
    private PandoException explain(BadRow bad, Piece piece) {
        RowParser parser = parsers.open(
                buffer.bytes(), piece.from(), piece.to(), isLast(piece), new RowCollector(columns, 1, query));
        try {
            throw new IllegalStateException("A bad row is now " + parser.parse(bad.start()));
        } catch (PandoException e) {
            String limit = errors == 1 ? "" : " (bad row %d, past input_format_allow_errors_num)".formatted(errors);
            return new PandoException(
                    e.code(), "Line %d%s, %s".formatted(buffer.lineAt(parser.errorPosition()), limit, e.reason()), e);
        }
    }
}
