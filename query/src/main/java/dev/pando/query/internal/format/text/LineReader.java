package dev.pando.query.internal.format.text;

import dev.pando.core.type.DataType;
import dev.pando.core.type.Field;
import dev.pando.query.internal.format.FieldParser;
import dev.pando.query.internal.format.Format;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.format.HeaderMapping;
import dev.pando.query.internal.format.RowCollector;
import dev.pando.query.internal.format.scan.ByteWords;
import dev.pando.query.internal.format.scan.ParallelRows;
import dev.pando.query.internal.format.scan.RowParser;
import dev.pando.query.internal.format.scan.TextBuffer;
import java.io.InputStream;
import java.util.List;

/** Reads LineAsString: each line is the value of the only column. */
final class LineReader implements RowParser {
    private final byte[] text;
    private final int end;
    private final boolean isLast;
    private final RowCollector rows;
    private final FieldParser parser;
    private int position;

    private LineReader(byte[] text, int end, boolean isLast, RowCollector rows, FieldParser parser) {
        this.text = text;
        this.end = end;
        this.isLast = isLast;
        this.rows = rows;
        this.parser = parser;
    }

    static Format.Reader open(InputStream source, List<Field> columns, FormatContext context) {
        DataType type = HeaderMapping.onlyString(columns, "LineAsString");
        TextBuffer buffer = new TextBuffer(source);
        Format.Reader lines = new ParallelRows(
                buffer,
                columns,
                context.query(),
                (text, from, to, isLast, rows) ->
                        new LineReader(text, to, isLast, rows, new FieldParser(type, context)));
        return () -> {
            if (buffer.bytes().length == 0) {
                buffer.fillFirstLines();
            }
            return lines.next();
        };
    }

    @Override
    public Step parse(int start) {
        int lineEnd = ByteWords.lineEnd(text, start, end);
        if (lineEnd == end && !isLast) {
            return Step.CUT_SHORT;
        }
        position = Math.min(end, lineEnd + 1);
        parser.parse(
                text, start, lineEnd > start && text[lineEnd - 1] == '\r' ? lineEnd - 1 : lineEnd, rows.builder(0));
        rows.endRow();
        return Step.TAKEN;
    }

    @Override
    public int position() {
        return position;
    }

    @Override
    public int errorPosition() {
        return position - 1;
    }
}
