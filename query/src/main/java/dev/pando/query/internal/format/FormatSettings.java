package dev.pando.query.internal.format;

import dev.pando.core.internal.setting.Setting;
import dev.pando.query.internal.value.ValuePrinter;
import java.util.List;
import java.util.stream.Stream;

/** The settings that formats honour, with ClickHouse's names and defaults. */
public final class FormatSettings {
    public static final Setting<Boolean> SKIP_UNKNOWN_FIELDS = Setting.flag("input_format_skip_unknown_fields", true);
    public static final Setting<Boolean> NULL_AS_DEFAULT = Setting.flag("input_format_null_as_default", true);
    static final Setting<Boolean> DEFAULTS_FOR_OMITTED = Setting.flag("input_format_defaults_for_omitted_fields", true);
    public static final Setting<Boolean> USE_NAMES = Setting.flag("input_format_with_names_use_header", true);
    public static final Setting<Boolean> USE_TYPES = Setting.flag("input_format_with_types_use_header", true);
    public static final Setting<Long> ALLOW_ERRORS = Setting.number("input_format_allow_errors_num", 0);
    public static final Setting<Double> ALLOW_ERRORS_RATIO =
            new Setting<>("input_format_allow_errors_ratio", List.of(), "0", text -> {
                if (!text.matches("0?\\.[0-9]+|0\\.?|1(\\.0*)?|[0-9](\\.[0-9]+)?[eE]-0*[1-9][0-9]?")) {
                    throw new IllegalArgumentException("a number from 0 to 1");
                }
                return Double.parseDouble(text);
            });
    public static final Setting<TimeInput> TIME_INPUT = Setting.choice("date_time_input_format", TimeInput.BEST_EFFORT);
    static final Setting<ValuePrinter.TimeFormat> TIME_OUTPUT =
            Setting.choice("date_time_output_format", ValuePrinter.TimeFormat.SIMPLE);
    static final Setting<Boolean> DECIMAL_TRAILING_ZEROS = Setting.flag("output_format_decimal_trailing_zeros", false);

    public static final Delimited CSV = Delimited.named("csv", true);
    public static final Delimited TSV = Delimited.named("tsv", false);
    public static final Setting<String> CSV_DELIMITER = new Setting<>("format_csv_delimiter", List.of(), ",", text -> {
        if (!text.matches("[\\x01-\\x7F&&[^\"\r\n]]")) {
            throw new IllegalArgumentException("one ASCII character other than a quote or a line break");
        }
        return text;
    });
    public static final Setting<Boolean> CSV_SINGLE_QUOTES = Setting.flag("format_csv_allow_single_quotes", false);
    public static final Setting<Boolean> CSV_DOUBLE_QUOTES = Setting.flag("format_csv_allow_double_quotes", true);
    public static final Setting<Boolean> CSV_TRIM = Setting.flag("input_format_csv_trim_whitespaces", true);

    public static final Setting<Boolean> JSON_QUOTE_64_BITS =
            Setting.flag("output_format_json_quote_64bit_integers", false);
    public static final Setting<Boolean> JSON_QUOTE_DOUBLES =
            Setting.flag("output_format_json_quote_64bit_floats", false);
    public static final Setting<Boolean> JSON_QUOTE_DENORMALS =
            Setting.flag("output_format_json_quote_denormals", false);
    public static final Setting<Boolean> JSON_QUOTE_DECIMALS = Setting.flag("output_format_json_quote_decimals", false);
    public static final Setting<Boolean> JSON_ESCAPE_SLASHES =
            Setting.flag("output_format_json_escape_forward_slashes", true);
    public static final Setting<Boolean> JSON_TUPLES_AS_OBJECTS =
            Setting.flag("output_format_json_named_tuples_as_objects", true);
    public static final Setting<Boolean> JSON_ARRAY_OF_ROWS = Setting.flag("output_format_json_array_of_rows", false);
    public static final Setting<Boolean> JSON_VALIDATE_UTF8 = Setting.flag("output_format_json_validate_utf8", false);
    public static final Setting<Boolean> JSON_IMPORT_NESTED = Setting.flag("input_format_import_nested_json", false);
    public static final Setting<Boolean> WRITE_STATISTICS = Setting.flag("output_format_write_statistics", true);

    public static final Setting<Long> PRETTY_MAX_ROWS = Setting.number("output_format_pretty_max_rows", 1000);
    public static final Setting<Boolean> PRETTY_ROW_NUMBERS = Setting.flag("output_format_pretty_row_numbers", true);
    public static final Setting<Boolean> MARKDOWN_ESCAPES =
            Setting.flag("output_format_markdown_escape_special_characters", false);
    public static final Setting<String> PARQUET_COMPRESSION =
            Setting.text("output_format_parquet_compression_method", "zstd");

    public static final Setting<Long> INFER_ROWS =
            Setting.number("input_format_max_rows_to_read_for_schema_inference", 25_000, 1, Long.MAX_VALUE);
    public static final Setting<Long> INFER_BYTES =
            Setting.number("input_format_max_bytes_to_read_for_schema_inference", 32 << 20, 1, Long.MAX_VALUE);
    public static final Setting<String> INFER_HINTS = Setting.text("schema_inference_hints", "");
    public static final Setting<String> INFER_NAMES = Setting.text("column_names_for_schema_inference", "");

    /** 0 is never and 1 always. 2 is where a NULL was seen, and 3 is as the data says, or else always. */
    public static final Setting<Integer> INFER_NULLABLE =
            new Setting<>("schema_inference_make_columns_nullable", List.of(), "3", text -> {
                if (!text.matches("[0-3]|auto")) {
                    throw new IllegalArgumentException("0 to 3, or auto");
                }
                return text.equals("auto") ? 2 : Integer.parseInt(text);
            });

    public static final Setting<Boolean> INFER_INTEGERS = Setting.flag("input_format_try_infer_integers", true);
    public static final Setting<Boolean> INFER_DATES = Setting.flag("input_format_try_infer_dates", true);
    public static final Setting<Boolean> INFER_TIMES = Setting.flag("input_format_try_infer_datetimes", true);
    public static final Setting<Boolean> INFER_EXPONENTS =
            Setting.flag("input_format_try_infer_exponent_floats", false);
    public static final Setting<Boolean> INFER_CSV_QUOTED_NUMBERS =
            Setting.flag("input_format_csv_try_infer_numbers_from_strings", false);
    public static final Setting<Boolean> INFER_JSON_QUOTED_NUMBERS =
            Setting.flag("input_format_json_try_infer_numbers_from_strings", false);

    public static final List<Setting<?>> ALL = Stream.of(
                    CSV.all(),
                    TSV.all(),
                    List.<Setting<?>>of(
                            SKIP_UNKNOWN_FIELDS,
                            NULL_AS_DEFAULT,
                            DEFAULTS_FOR_OMITTED,
                            USE_NAMES,
                            USE_TYPES,
                            ALLOW_ERRORS,
                            ALLOW_ERRORS_RATIO,
                            TIME_INPUT,
                            TIME_OUTPUT,
                            DECIMAL_TRAILING_ZEROS,
                            CSV_DELIMITER,
                            CSV_SINGLE_QUOTES,
                            CSV_DOUBLE_QUOTES,
                            CSV_TRIM,
                            JSON_QUOTE_64_BITS,
                            JSON_QUOTE_DOUBLES,
                            JSON_QUOTE_DENORMALS,
                            JSON_QUOTE_DECIMALS,
                            JSON_ESCAPE_SLASHES,
                            JSON_TUPLES_AS_OBJECTS,
                            JSON_ARRAY_OF_ROWS,
                            JSON_VALIDATE_UTF8,
                            JSON_IMPORT_NESTED,
                            WRITE_STATISTICS,
                            PRETTY_MAX_ROWS,
                            PRETTY_ROW_NUMBERS,
                            MARKDOWN_ESCAPES,
                            PARQUET_COMPRESSION,
                            INFER_ROWS,
                            INFER_BYTES,
                            INFER_HINTS,
                            INFER_NAMES,
                            INFER_NULLABLE,
                            INFER_INTEGERS,
                            INFER_DATES,
                            INFER_TIMES,
                            INFER_EXPONENTS,
                            INFER_CSV_QUOTED_NUMBERS,
                            INFER_JSON_QUOTED_NUMBERS))
            .flatMap(List::stream)
            .toList();

    private FormatSettings() {}

    /** The values of {@code date_time_input_format}. */
    public enum TimeInput {
        BASIC,
        BEST_EFFORT,
        BEST_EFFORT_US
    }

    /** The settings that CSV and TabSeparated each have one of. */
    public record Delimited(
            Setting<String> nullText,
            Setting<Boolean> writesCarriageReturns,
            Setting<Long> skippedLines,
            Setting<Boolean> detectsHeader,
            Setting<Boolean> emptyAsDefault,
            Setting<Boolean> allowsAnyWidth) {
        private static Delimited named(String name, boolean emptyAsDefault) {
            return new Delimited(
                    Setting.text("format_" + name + "_null_representation", "\\N"),
                    Setting.flag("output_format_" + name + "_crlf_end_of_line", false),
                    Setting.number("input_format_" + name + "_skip_first_lines", 0),
                    Setting.flag("input_format_" + name + "_detect_header", true),
                    Setting.flag("input_format_" + name + "_empty_as_default", emptyAsDefault),
                    Setting.flag("input_format_" + name + "_allow_variable_number_of_columns", false));
        }

        private List<Setting<?>> all() {
            return List.of(
                    nullText, writesCarriageReturns, skippedLines, detectsHeader, emptyAsDefault, allowsAnyWidth);
        }
    }
}
