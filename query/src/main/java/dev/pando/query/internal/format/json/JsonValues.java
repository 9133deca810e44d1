package dev.pando.query.internal.format.json;

import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.type.DataType;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.value.ValuePrinter;
import java.util.Optional;

/** Writes single values as the JSON formats do with their default settings. */
public final class JsonValues {
    private JsonValues() {}

    /** Returns a printer for one thread. */
    public static ValuePrinter printer(DataType type, QueryContext query) {
        return JsonPrinters.of(new FormatContext(query, (text, from, to, wanted) -> Optional.empty()), false, "")
                .of(type.plain(), 0);
    }
}
