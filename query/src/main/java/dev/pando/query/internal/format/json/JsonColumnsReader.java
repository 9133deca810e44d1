package dev.pando.query.internal.format.json;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.type.Field;
import dev.pando.query.internal.format.Format;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.format.HeaderMapping;
import dev.pando.query.internal.format.LoadedBlock;
import dev.pando.query.internal.format.RowCollector;
import dev.pando.query.internal.format.scan.TextBuffer;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the formats that have an array for each column, with names or without. The input is one block. */
final class JsonColumnsReader implements Format.Reader {
    private final TextBuffer buffer;
    private final List<Field> columns;
    private final FormatContext context;

    /** Takes one column's array. */
    interface Visitor {
        /** The name is absent if the columns are known by position. */
        void visit(Optional<String> name, int position);
    }

    JsonColumnsReader(InputStream source, List<Field> columns, FormatContext context) {
        this.buffer = new TextBuffer(source);
        this.columns = columns;
        this.context = context;
    }

    /** Visits the arrays of a whole input, and returns the columns that it declares, if any. */
    static List<Field> forEachColumn(JsonScanner json, Visitor visitor) {
        if (json.isAtEnd()) {
            return List.of();
        }
        Optional<List<Field>> declared = Framing.readMeta(json);
        char opening = json.peek() == '[' ? '[' : '{';
        int position = 0;
        for (boolean more = json.open(opening); more; more = json.hasNext(opening)) {
            if (opening == '{') {
                json.readKey();
            }
            visitor.visit(opening == '{' ? Optional.of(json.toText()) : Optional.empty(), position++);
        }
        Framing.requireEnd(json, declared.isPresent());
        return declared.orElse(List.of());
    }

    @Override
    public @Nullable LoadedBlock next() throws IOException {
        LoadedBlock block = JsonScanner.consume(buffer, this::read);
        return block.rows().rowCount() == 0 ? null : block;
    }

    private LoadedBlock read(JsonScanner json) {
        List<String> names = new ArrayList<>();
        List<Integer> starts = new ArrayList<>();
        forEachColumn(json, (name, position) -> {
            name.ifPresent(names::add);
            starts.add(json.position);
            json.skipValue();
        });
        int end = json.position;
        if (names.isEmpty() && starts.size() > columns.size()) {
            throw new PandoException(
                    ErrorCode.INCORRECT_DATA,
                    "The data has %d arrays for %d columns".formatted(starts.size(), columns.size()));
        }
        int[] targets = names.isEmpty()
                ? HeaderMapping.byPosition(columns)
                : HeaderMapping.byName(names, columns, context.query(), "Arrays are matched by name");
        RowCollector rows = new RowCollector(columns, 16, context.query());
        int count = -1;
        for (int i = 0; i < starts.size(); i++) {
            if (targets[i] != HeaderMapping.SKIPPED) {
                json.position = starts.get(i);
                int length = readColumn(json, targets[i], rows);
                if (count >= 0 && length != count) {
                    throw new PandoException(
                            ErrorCode.INCORRECT_DATA,
                            "Column %s has %d values, and the one before it %d"
                                    .formatted(columns.get(targets[i]), length, count));
                }
                count = length;
            }
        }
        while (rows.rows() < count) {
            rows.endSparseRow();
        }
        json.position = end;
        return rows.build();
    }

    private int readColumn(JsonScanner json, int column, RowCollector rows) {
        ValueReaders.Reader reader =
                new ValueReaders(json, context).of(columns.get(column).type());
        try {
            for (boolean more = json.open('['); more; more = json.hasNext('[')) {
                if (json.acceptNull()) {
                    rows.appendNull(column);
                } else {
                    reader.read(rows.builder(column));
                }
            }
        } catch (PandoException e) {
            throw e.withContext("Column " + columns.get(column));
        }
        return rows.builder(column).size();
    }
}
