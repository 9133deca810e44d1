package dev.pando.query.internal.format.json;

import dev.pando.core.PandoException;
import dev.pando.core.type.Field;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.format.FormatSettings;
import dev.pando.query.internal.format.HeaderMapping;
import dev.pando.query.internal.format.inference.Guess;
import dev.pando.query.internal.format.inference.Sample;
import dev.pando.query.internal.format.scan.TextBuffer;
import dev.pando.query.internal.value.Literals;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.IntStream;

/** Tells the columns of JSON. Objects inside a row become named tuples. */
final class JsonInference {
    private final Sample sample;
    private final boolean takesQuotedNumbers;
    private boolean hasNames;

    private JsonInference(FormatContext context) {
        this.sample = new Sample(context, true);
        this.takesQuotedNumbers = context.get(FormatSettings.INFER_JSON_QUOTED_NUMBERS);
    }

    static List<Field> ofRows(InputStream source, FormatContext context, JsonLayout layout) throws IOException {
        TextBuffer buffer = new TextBuffer(source);
        Framing.Start start = JsonScanner.consume(buffer, json -> Framing.readStart(json, layout));
        if (!start.declared().isEmpty()) {
            return start.declared();
        }
        List<String> names =
                layout.headerRows() > 0 ? JsonScanner.consume(buffer, JsonRowsReader::readHeaderRow) : List.of();
        if (layout.headerRows() > 1) {
            return HeaderMapping.declaredColumns(
                            names, JsonScanner.consume(buffer, JsonRowsReader::readHeaderRow), true)
                    .orElseThrow();
        }
        JsonInference inference = new JsonInference(context);
        IntStream.range(0, names.size()).forEach(position -> inference.sample.column(Sample.defaultName(position)));
        boolean toleratesErrors =
                context.get(FormatSettings.ALLOW_ERRORS) > 0 || context.get(FormatSettings.ALLOW_ERRORS_RATIO) > 0;
        boolean more = true;
        while (more && inference.sample.wantsRow(buffer.consumed())) {
            try {
                more = JsonScanner.consume(buffer, json -> inference.addRow(json, layout, start.framing()));
            } catch (PandoException e) {
                if (!toleratesErrors) {
                    throw e;
                }
                buffer.consume(Literals.skipSpaces(buffer.bytes(), buffer.start(), buffer.end()));
                buffer.consume(buffer.fillLine());
            }
        }
        return names.isEmpty() ? inference.fields() : inference.sample.fields(names);
    }

    static List<Field> ofColumns(InputStream source, FormatContext context) throws IOException {
        JsonInference inference = new JsonInference(context);
        List<Field> declared = JsonScanner.consume(
                new TextBuffer(source),
                json -> JsonColumnsReader.forEachColumn(json, (name, position) -> {
                    inference.hasNames = name.isPresent();
                    Guess guess = inference.sample.column(name.orElse(Sample.defaultName(position)));
                    for (boolean more = json.open('['); more; more = json.hasNext('[')) {
                        inference.add(json, guess);
                    }
                }));
        return declared.isEmpty() ? inference.fields() : declared;
    }

    private List<Field> fields() {
        return hasNames ? sample.fields() : sample.unnamedFields();
    }

    private boolean addRow(JsonScanner json, JsonLayout layout, Framing framing) {
        while (!json.isAtEnd() && json.peek() == ',') {
            json.position++;
        }
        if (json.isAtEnd() || framing.endsAt(json.peek())) {
            return false;
        }
        if (layout.isKeyed()) {
            json.readKey();
        }
        char opening = layout.isArrayRow(json.peek()) ? '[' : '{';
        hasNames |= opening == '{';
        int position = 0;
        for (boolean more = json.open(opening); more; more = json.hasNext(opening)) {
            if (opening == '{') {
                json.readKey();
            }
            add(json, sample.column(opening == '{' ? json.toText() : Sample.defaultName(position++)));
        }
        return true;
    }

    private void add(JsonScanner json, Guess guess) {
        if (json.acceptNull()) {
            guess.addNull();
        } else if (json.peek() == '[') {
            guess.addArray().ifPresentOrElse(elements -> addElements(json, elements), json::skipValue);
        } else if (json.peek() == '{') {
            guess.addEmptyObject();
            for (boolean more = json.open('{'); more; more = json.hasNext('{')) {
                json.readKey();
                guess.addKey(json.toText()).ifPresentOrElse(values -> add(json, values), json::skipValue);
            }
        } else if (json.peek() != '"') {
            json.readWord();
            sample.addBare(guess, json.toBytes());
        } else {
            json.readString();
            if (takesQuotedNumbers) {
                sample.addBare(guess, json.toBytes());
            } else {
                sample.addString(guess, json.toBytes());
            }
        }
    }

    private void addElements(JsonScanner json, Guess elements) {
        for (boolean more = json.open('['); more; more = json.hasNext('[')) {
            add(json, elements);
        }
    }
}
