package dev.pando.query.internal.format.json;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.type.Field;
import dev.pando.core.type.Types;
import dev.pando.query.internal.format.Format;
import dev.pando.query.internal.format.FormatProvider;
import dev.pando.query.internal.format.HeaderMapping;
import dev.pando.query.internal.format.json.JsonLayout.Kind;
import java.util.ArrayList;
import java.util.List;

/** Declares the JSON family. */
public final class JsonFormats implements FormatProvider {
    private static final String JSON = "application/json; charset=UTF-8";
    private static final String LINES = "application/x-ndjson; charset=UTF-8";

    /** Called by the service loader. */
    public JsonFormats() {}

    @Override
    public List<Format> formats() {
        List<Format> formats = new ArrayList<>(List.of(
                rows(JsonLayout.of(Kind.OBJECTS), LINES, "JSONEachRow", "JSONLines", "NDJSON", "JSONL"),
                rows(new JsonLayout(Kind.OBJECTS, true, 0), LINES, "JSONStringsEachRow"),
                rows(
                        JsonLayout.of(Kind.INDENTED_OBJECTS),
                        LINES,
                        "PrettyJSONEachRow",
                        "PrettyJSONLines",
                        "PrettyNDJSON"),
                rows(JsonLayout.of(Kind.KEYED_OBJECTS), JSON, "JSONObjectEachRow"),
                rows(JsonLayout.of(Kind.DOCUMENT), JSON, "JSON"),
                rows(new JsonLayout(Kind.DOCUMENT, true, 0), JSON, "JSONStrings"),
                rows(JsonLayout.of(Kind.COMPACT_DOCUMENT), JSON, "JSONCompact"),
                rows(new JsonLayout(Kind.COMPACT_DOCUMENT, true, 0), JSON, "JSONCompactStrings"),
                columns("JSONColumns", JsonColumnsWriter.Wrapper.OBJECT),
                columns("JSONCompactColumns", JsonColumnsWriter.Wrapper.ARRAY),
                columns("JSONColumnsWithMetadata", JsonColumnsWriter.Wrapper.DOCUMENT),
                texts()));
        for (int headerRows = 0; headerRows < Format.HEADER_SUFFIXES.size(); headerRows++) {
            String suffix = Format.HEADER_SUFFIXES.get(headerRows);
            formats.add(rows(
                    new JsonLayout(Kind.ARRAYS, false, headerRows), Format.PLAIN_TEXT, "JSONCompactEachRow" + suffix));
            formats.add(rows(
                    new JsonLayout(Kind.ARRAYS, true, headerRows),
                    Format.PLAIN_TEXT,
                    "JSONCompactStringsEachRow" + suffix));
        }
        return formats;
    }

    private static Format rows(JsonLayout layout, String contentType, String... names) {
        return Format.of(
                List.of(names),
                contentType,
                (source, columns, context) -> new JsonRowsReader(source, columns, context, layout),
                (source, context) -> JsonInference.ofRows(source, context, layout),
                (target, columns, context) -> layout.mayBeDocument()
                        ? new JsonDocumentWriter(target, columns, context, layout)
                        : new JsonRowsWriter(target, columns, context, layout));
    }

    private static Format columns(String name, JsonColumnsWriter.Wrapper wrapper) {
        return Format.of(
                List.of(name),
                JSON,
                JsonColumnsReader::new,
                JsonInference::ofColumns,
                (target, columns, context) -> new JsonColumnsWriter(target, columns, context, wrapper));
    }

    private static Format texts() {
        return Format.of(
                List.of("JSONAsString"),
                JSON,
                (source, columns, context) -> {
                    HeaderMapping.onlyString(columns, "JSONAsString");
                    return new JsonRowsReader(source, columns, context, JsonLayout.of(Kind.TEXTS));
                },
                (source, context) -> List.of(new Field("json", Types.STRING)),
                (target, columns, context) -> {
                    throw new PandoException(
                            ErrorCode.UNKNOWN_FORMAT, "Format JSONAsString can be read but not written");
                });
    }
}
