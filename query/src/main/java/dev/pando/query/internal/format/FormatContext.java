package dev.pando.query.internal.format;

import dev.pando.core.column.Column;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.setting.Setting;
import dev.pando.core.type.DataType;
import java.util.List;
import java.util.Optional;

/** What a format needs of the statement that uses it. */
public record FormatContext(QueryContext query, ValueExpressions expressions) {
    public static final Setting<String> CSV_DELIMITER = new Setting<>("format_csv_delimiter", List.of(), ",", text -> {
        if (!text.matches("[\\x01-\\x7F&&[^\"\r\n]]")) {
            throw new IllegalArgumentException("one ASCII character other than a quote or a line break");
        }
        return text;
    });

    public static final Setting<Boolean> SKIP_UNKNOWN_FIELDS = Setting.flag("input_format_skip_unknown_fields", true);

    public static final List<Setting<?>> SETTINGS = List.of(CSV_DELIMITER, SKIP_UNKNOWN_FIELDS);

    /** Computes what the Values format finds in place of a literal. */
    public interface ValueExpressions {
        /** Returns the value of a constant expression as one row of {@code type}, or nothing if it is NULL. */
        Optional<Column> evaluate(byte[] text, int from, int to, DataType type);
    }
}
