package dev.pando.query.internal.format.json;

import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.format.FormatSettings;
import dev.pando.query.internal.value.json.JsonPrinters;
import dev.pando.query.internal.value.json.JsonStrings;

/** Turns the settings of JSON output into printers. */
final class JsonOutput {
    private JsonOutput() {}

    /** A whole document is always valid UTF-8, as in ClickHouse. */
    static JsonPrinters printers(FormatContext context, boolean isDocument, String indent) {
        return new JsonPrinters(
                context.style(),
                new JsonPrinters.Options(
                        context.get(FormatSettings.JSON_QUOTE_64_BITS),
                        context.get(FormatSettings.JSON_QUOTE_DOUBLES),
                        context.get(FormatSettings.JSON_QUOTE_DECIMALS),
                        context.get(FormatSettings.JSON_QUOTE_DENORMALS),
                        context.get(FormatSettings.JSON_TUPLES_AS_OBJECTS)),
                new JsonStrings(
                        context.get(FormatSettings.JSON_ESCAPE_SLASHES),
                        isDocument || context.get(FormatSettings.JSON_VALIDATE_UTF8)),
                indent);
    }
}
