package dev.pando.query.internal.format;

import dev.pando.core.column.Column;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.setting.Setting;
import dev.pando.core.type.DataType;
import dev.pando.query.internal.value.ValuePrinter;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;

/** What a format needs of the statement that uses it. */
public record FormatContext(QueryContext query, ValueExpressions expressions, Supplier<Duration> elapsed) {
    /** Makes the context of a reader, which has no use for the time that the statement has run. */
    public FormatContext(QueryContext query, ValueExpressions expressions) {
        this(query, expressions, () -> Duration.ZERO);
    }
    /** Computes what the Values format finds in place of a literal. */
    public interface ValueExpressions {
        /** Returns the value of a constant expression as one row of {@code type}, or nothing if it is NULL. */
        Optional<Column> evaluate(byte[] text, int from, int to, DataType type);
    }

    public <T> T get(Setting<T> setting) {
        return query.get(setting);
    }

    /** Returns whether the user gave a setting, which then overrules what a reader would work out. */
    public boolean isSet(Setting<?> setting) {
        return query.settings().isSet(setting);
    }

    /** Returns how values are written as text. */
    public ValuePrinter.Style style() {
        return new ValuePrinter.Style(
                query.zone(), get(FormatSettings.DECIMAL_TRAILING_ZEROS), get(FormatSettings.TIME_OUTPUT));
    }
}
