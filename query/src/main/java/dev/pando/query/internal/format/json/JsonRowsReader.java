package dev.pando.query.internal.format.json;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.type.Field;
import dev.pando.query.internal.format.Format;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.format.FormatSettings;
import dev.pando.query.internal.format.HeaderMapping;
import dev.pando.query.internal.format.LoadedBlock;
import dev.pando.query.internal.format.scan.ParallelRows;
import dev.pando.query.internal.format.scan.TextBuffer;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the JSON formats that go row by row. */
final class JsonRowsReader implements Format.Reader {
    private final TextBuffer buffer;
    private final List<Field> columns;
    private final FormatContext context;
    private final JsonLayout layout;
    private Framing framing = Framing.BARE;
    private Format.@Nullable Reader rows;

    JsonRowsReader(InputStream source, List<Field> columns, FormatContext context, JsonLayout layout) {
        this.buffer = new TextBuffer(source);
        this.columns = columns;
        this.context = context;
        this.layout = layout;
    }

    @Override
    public @Nullable LoadedBlock next() throws IOException {
        if (rows == null) {
            Framing.Start start = JsonScanner.consume(buffer, json -> Framing.readStart(json, layout));
            framing = start.framing();
            List<Integer> targets =
                    Arrays.stream(readTargets(start.declared())).boxed().toList();
            JsonRowParser.Plan plan = new JsonRowParser.Plan(layout, framing, columns, targets, context);
            rows = new ParallelRows(
                    buffer,
                    columns,
                    context.query(),
                    (text, from, to, isLast, collector) ->
                            new JsonRowParser(plan, new JsonScanner(text, from, to, isLast), collector));
        }
        LoadedBlock block = rows.next();
        if (block == null) {
            JsonScanner.consume(buffer, framing::readEnd);
            framing = Framing.BARE;
        }
        return block;
    }

    /** Reads a row of a header, which is empty if the input is. */
    static List<String> readHeaderRow(JsonScanner json) {
        List<String> cells = new ArrayList<>();
        for (boolean more = !json.isAtEnd() && json.open('['); more; more = json.hasNext('[')) {
            json.readString();
            cells.add(json.toText());
        }
        return cells;
    }

    private int[] readTargets(List<Field> declared) throws IOException {
        List<String> names = layout.headerRows() > 0
                ? JsonScanner.consume(buffer, JsonRowsReader::readHeaderRow)
                : declared.stream().map(Field::name).toList();
        int[] targets = names.isEmpty() || !context.get(FormatSettings.USE_NAMES)
                ? HeaderMapping.byPosition(columns)
                : HeaderMapping.byName(names, columns, context.query(), "Values are matched by name");
        if (layout.headerRows() > 1) {
            List<String> types = JsonScanner.consume(buffer, JsonRowsReader::readHeaderRow);
            HeaderMapping.checkTypes(context.get(FormatSettings.USE_TYPES) ? types : List.of(), targets, columns);
        }
        if (names.isEmpty()
                && layout.kind() != JsonLayout.Kind.TEXTS
                && !context.isSet(FormatSettings.SKIP_UNKNOWN_FIELDS)
                && !context.get(FormatSettings.JSON_IMPORT_NESTED)) {
            requireKnownKey(JsonScanner.consume(buffer, this::peekKeys));
        }
        return targets;
    }

    /** Data of another shape, such as rows inside a wrapper, would otherwise be loaded as rows of defaults. */
    private void requireKnownKey(List<String> keys) {
        if (!keys.isEmpty()
                && keys.stream()
                        .noneMatch(key -> columns.stream()
                                .anyMatch(column -> column.name().equalsIgnoreCase(key)))) {
            throw new PandoException(
                    ErrorCode.INCORRECT_DATA,
                    "The first row has the keys %s, but the columns are %s. Set input_format_skip_unknown_fields = 1 to pass over such keys"
                            .formatted(
                                    keys.subList(0, Math.min(10, keys.size())),
                                    columns.stream().map(Field::name).toList()));
        }
    }

    private List<String> peekKeys(JsonScanner json) {
        int start = json.position;
        List<String> keys = new ArrayList<>();
        try {
            if (layout.isKeyed() && !json.isAtEnd()) {
                json.readKey();
            }
            for (boolean more = !json.isAtEnd() && json.open('{'); more; more = json.hasNext('{')) {
                json.readKey();
                keys.add(json.toText());
                json.skipValue();
            }
        } catch (PandoException leftToTheParser) {
            keys.clear();
        }
        json.position = start;
        return keys;
    }
}
