package dev.pando.query.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.PandoException;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.internal.setting.Setting;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.Types;
import dev.pando.query.internal.value.DateSpellings;
import dev.pando.query.internal.value.IntegerParser;
import dev.pando.query.internal.value.Literals;
import dev.pando.query.internal.value.ValueParser;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the plain text of one column's values, and explains text that it refuses. It belongs to one thread. */
public final class FieldParser {
    private static final Pattern SEPARATED_NUMBER = Pattern.compile("[-+]?[0-9]+([,.' \u00a0\u202f][0-9]+){1,6}");
    private static final Pattern NULL_WORD = Pattern.compile("(?i)null|nil|none|#?n/?a|nan|-");

    private final DataType type;
    private final ValueParser parser;
    private final boolean isString;

    private final @Nullable DateSpellings dates;

    public FieldParser(DataType type, FormatContext context) {
        this.type = type;
        this.isString = type.plain() == Types.STRING;
        DataType values = type.nonNull();
        this.parser = ValueParser.plain(type, context.query().zone(), ValueParser.Mode.STRICT);
        boolean hasDate =
                values instanceof DateType || values instanceof DateTimeType || values instanceof DateTime64Type;
        this.dates = hasDate ? new DateSpellings(parser, dateOrder(context)) : null;
    }

    private static DateSpellings.Order dateOrder(FormatContext context) {
        return switch (context.get(FormatSettings.TIME_INPUT)) {
            case BASIC -> DateSpellings.Order.UNKNOWN;
            case BEST_EFFORT ->
                context.isSet(FormatSettings.TIME_INPUT) ? DateSpellings.Order.DAY_FIRST : DateSpellings.Order.UNKNOWN;
            case BEST_EFFORT_US -> DateSpellings.Order.MONTH_FIRST;
        };
    }

    /** Appends the value of {@code text[from..to)}, or returns false. */
    public boolean tryParse(byte[] text, int from, int to, ColumnBuilder into) {
        // The commonest types are called directly, since a call that may go to any parser costs as much as they do.
        if (isString) {
            ((BytesColumn.Builder) into).append(text, from, to - from);
            return true;
        }
        return (parser instanceof IntegerParser integers
                        ? integers.parse(text, from, to, into)
                        : parseTidy(text, from, to, into))
                || parseUntidy(text, from, to, into);
    }

    public void parse(byte[] text, int from, int to, ColumnBuilder into) {
        if (!tryParse(text, from, to, into)) {
            throw failure(text, from, to, Optional.empty());
        }
    }

    /** Returns the error for text that was refused. It suggests {@code nullSetting} for a word that means nothing. */
    public PandoException failure(byte[] text, int from, int to, Optional<Setting<String>> nullSetting) {
        PandoException failure = ValueParser.failure(type, text, from, to);
        String shown = new String(text, from, Math.min(to - from, 100), UTF_8);
        DataType values = type.nonNull();
        String hint = "";
        if (nullSetting.isPresent() && NULL_WORD.matcher(shown).matches()) {
            hint = ". If it stands for NULL, set %s = %s"
                    .formatted(nullSetting.get().name(), Quoting.string(shown));
        } else if ((values instanceof FloatType || values instanceof DecimalType || values instanceof IntegerType)
                && SEPARATED_NUMBER.matcher(shown).matches()
                && !shown.matches("[-+]?[0-9]+\\.[0-9]+")) {
            hint = ". A number has a decimal point and no other separator; read the column as a String to convert it";
        }
        return new PandoException(failure.code(), failure.reason() + hint);
    }

    private boolean parseTidy(byte[] text, int from, int to, ColumnBuilder into) {
        return (dates == null || DateSpellings.startsWithYear(text, from, to))
                ? parser.parse(text, from, to, into)
                : dates.parse(text, from, to, into);
    }

    /** Takes blanks around a value, and a whole number written as 5.0. Three zeros may be thousands, so are refused. */
    private boolean parseUntidy(byte[] text, int from, int to, ColumnBuilder into) {
        if (into.type().nonNull().representation() == Representation.BYTES) {
            return false;
        }
        int start = Literals.skipSpaces(text, from, to);
        int end = Literals.trimSpaces(text, start, to);
        int zeros = end;
        while (zeros > start && text[zeros - 1] == '0') {
            zeros--;
        }
        if (zeros > start && text[zeros - 1] == '.' && end - zeros != 3 && type.nonNull() instanceof IntegerType) {
            end = zeros - 1;
        }
        return end - start < to - from && parseTidy(text, start, end, into);
    }
}
