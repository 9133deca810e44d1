package dev.pando.query.internal.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.Field;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.format.FormatSettings;
import dev.pando.query.internal.format.HeaderMapping;
import dev.pando.query.internal.format.RowCollector;
import dev.pando.query.internal.format.scan.RowParser;
import dev.pando.query.internal.value.json.JsonPrinters;
import java.util.Arrays;
import java.util.List;

/** Parses rows that are JSON objects or arrays. */
final class JsonRowParser implements RowParser {
    private static final int NO_COLUMN = -1;

    private final Plan plan;
    private final JsonScanner json;
    private final RowCollector rows;
    private final ValueReaders.Reader[] readers;
    private final KeyIndex keys;
    private final boolean skipsUnknown;
    private final boolean importsNested;
    private final ByteWriter path = new ByteWriter();
    private final byte[] nullAsString = ('"' + JsonPrinters.NULL_AS_STRING + '"').getBytes(UTF_8);
    private int column = NO_COLUMN;

    /**
     * What the parsers of one input share.
     *
     * @param targets the column of each element of a row that is an array
     */
    record Plan(
            JsonLayout layout, Framing framing, List<Field> columns, List<Integer> targets, FormatContext context) {}

    JsonRowParser(Plan plan, JsonScanner json, RowCollector rows) {
        this.plan = plan;
        this.json = json;
        this.rows = rows;
        ValueReaders values = new ValueReaders(json, plan.context());
        this.readers =
                plan.columns().stream().map(field -> values.of(field.type())).toArray(ValueReaders.Reader[]::new);
        this.keys = new KeyIndex(plan.columns().stream().map(Field::name).toList());
        this.skipsUnknown = plan.context().get(FormatSettings.SKIP_UNKNOWN_FIELDS);
        this.importsNested = plan.context().get(FormatSettings.JSON_IMPORT_NESTED);
    }

    @Override
    public Step parse(int position) {
        json.position = position;
        column = NO_COLUMN;
        if (!json.skipSpace() || json.accept(',')) {
            return Step.TAKEN;
        }
        if (plan.framing().endsAt(json.peek())) {
            return Step.STOPPED;
        }
        try {
            readRow();
            rows.endSparseRow();
            return Step.TAKEN;
        } catch (JsonScanner.CutShort e) {
            return Step.CUT_SHORT;
        } catch (PandoException e) {
            throw e.withContext(
                    column == NO_COLUMN
                            ? "outside the values"
                            : "column " + plan.columns().get(column));
        }
    }

    @Override
    public int position() {
        return json.position;
    }

    @Override
    public int errorPosition() {
        return json.position;
    }

    private void readRow() {
        if (plan.layout().isKeyed()) {
            json.readKey();
        }
        if (plan.layout().kind() == JsonLayout.Kind.TEXTS) {
            readValue(0);
        } else if (plan.layout().isArrayRow(json.peek())) {
            readArray();
        } else {
            path.truncate(0);
            readObject(0);
        }
    }

    private void readArray() {
        List<Integer> targets = plan.targets();
        int count = 0;
        for (boolean more = json.open('['); more; more = json.hasNext('[')) {
            if (count < targets.size() && targets.get(count) != HeaderMapping.SKIPPED) {
                readValue(targets.get(count));
            } else {
                json.skipValue();
            }
            count++;
        }
        if (count != targets.size()) {
            throw new PandoException(
                    ErrorCode.INCORRECT_DATA, "The row has %d values for %d columns".formatted(count, targets.size()));
        }
    }

    /** Reads an object whose keys follow the first {@code prefix} bytes of {@link #path} in the columns' names. */
    private void readObject(int prefix) {
        for (boolean more = json.open('{'); more; more = json.hasNext('{')) {
            int found = readKey(prefix);
            if (found != KeyIndex.UNKNOWN && rows.has(found)) {
                throw ValueReaders.repeatedKey(keys.nameOf(found));
            } else if (found != KeyIndex.UNKNOWN) {
                readValue(found);
            } else if (importsNested && prefix == 0 && json.peek() == '{') {
                path.writeByte('.');
                readObject(path.size());
            } else if (skipsUnknown) {
                json.skipValue();
            } else {
                throw new PandoException(
                        ErrorCode.INCORRECT_DATA,
                        "The key %s is no column. Set input_format_skip_unknown_fields = 1 to pass over it"
                                .formatted(Quoting.string(json.toText())));
            }
        }
    }

    private int readKey(int prefix) {
        int expected = prefix == 0 ? keys.acceptNext(json) : KeyIndex.UNKNOWN;
        if (expected != KeyIndex.UNKNOWN) {
            return expected;
        }
        json.readKey();
        if (!importsNested) {
            return keys.find(json.value, json.from, json.to);
        }
        path.truncate(prefix);
        path.write(json.value, json.from, json.to - json.from);
        return keys.find(path.array(), 0, path.size());
    }

    private void readValue(int target) {
        column = target;
        if (json.acceptNull() || (plan.layout().hasStrings() && acceptNullAsString())) {
            rows.appendNull(target);
        } else {
            readers[target].read(rows.builder(target));
        }
        column = NO_COLUMN;
    }

    private boolean acceptNullAsString() {
        int start = json.position;
        json.skipValue();
        boolean found = Arrays.equals(json.value, json.from, json.to, nullAsString, 0, nullAsString.length);
        json.position = found ? json.position : start;
        return found;
    }
}
