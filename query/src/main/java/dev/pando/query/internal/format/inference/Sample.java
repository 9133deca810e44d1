package dev.pando.query.internal.format.inference;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Field;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.analyzer.TypeResolver;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.format.FormatSettings;
import dev.pando.query.internal.parser.SqlParser;
import dev.pando.query.internal.value.DateSpellings;
import dev.pando.query.internal.value.Digits;
import dev.pando.query.internal.value.Literals;
import dev.pando.query.internal.value.ValueParser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Gathers the guesses for the columns of one input, from the text of their values. */
public final class Sample {
    private static final int MAX_COLUMNS = 10_000;
    private static final int LONGEST_DATE = 48;

    /** Narrower than what is read as a date, which would take in versions and telephone numbers. */
    private static final Pattern DATE = Pattern.compile(
            "(\\d{4}([-/])\\d\\d?\\2\\d\\d?|\\d\\d?([-/.])\\d\\d?\\3\\d{4})([T ]\\d\\d?:.*)?|(?=.*[A-Za-z]{3})(?!\\d{3}).*\\d{4}.*");

    private static final Pattern FRACTION = Pattern.compile(":\\d\\d\\.\\d");

    private final FormatContext context;
    private final boolean isJson;
    private final Map<String, Guess> columns = new LinkedHashMap<>();
    private final long maxRows;
    private final long maxBytes;
    private final boolean infersIntegers;
    private final boolean infersDates;
    private final boolean infersTimes;
    private final boolean infersExponents;
    private final Map<DataType, Predicate<byte[]>> readers = new HashMap<>();
    private long rows;

    public Sample(FormatContext context, boolean isJson) {
        this.context = context;
        this.isJson = isJson;
        this.maxRows = context.get(FormatSettings.INFER_ROWS);
        this.maxBytes = context.get(FormatSettings.INFER_BYTES);
        this.infersIntegers = context.get(FormatSettings.INFER_INTEGERS);
        this.infersDates = context.get(FormatSettings.INFER_DATES);
        this.infersTimes = context.get(FormatSettings.INFER_TIMES);
        this.infersExponents = isJson || context.get(FormatSettings.INFER_EXPONENTS);
    }

    /** Returns the name of a column that the data does not name, counting from 0. */
    public static String defaultName(int position) {
        return "c" + (position + 1);
    }

    /** Counts a row that is about to be added, or returns false if the sample is large enough. */
    public boolean wantsRow(long bytesRead) {
        context.query().checkNotCancelled();
        return rows++ < maxRows && bytesRead < maxBytes;
    }

    public Guess column(String name) {
        if (columns.size() > MAX_COLUMNS) {
            throw new PandoException(
                    ErrorCode.INCORRECT_DATA, "The data has more than %d columns".formatted(MAX_COLUMNS));
        }
        return columns.computeIfAbsent(name, unused -> new Guess(isJson, 0));
    }

    /** Returns a guess that belongs to no column. */
    public Guess newGuess() {
        return new Guess(isJson, 0);
    }

    /** Returns whether some column has only values other than strings. */
    public boolean hasTypedColumn() {
        return columns.values().stream().anyMatch(Guess::isTyped);
    }

    /** Returns the columns under the names that they were added by. */
    public List<Field> fields() {
        return fields(List.copyOf(columns.keySet()));
    }

    /** Returns the columns, which the data does not name, as {@code column_names_for_schema_inference} does. */
    public List<Field> unnamedFields() {
        String given = context.get(FormatSettings.INFER_NAMES);
        List<String> names =
                Arrays.stream(given.split(",", -1)).map(String::strip).toList();
        if (!given.isEmpty() && names.size() != columns.size()) {
            throw new PandoException(
                    ErrorCode.INCORRECT_DATA,
                    "column_names_for_schema_inference has %d names for %d columns"
                            .formatted(names.size(), columns.size()));
        }
        return given.isEmpty() ? fields() : fields(names);
    }

    /** Returns the columns under other names, one for each. */
    public List<Field> fields(List<String> names) {
        String hints = context.get(FormatSettings.INFER_HINTS);
        Map<String, DataType> hinted = new HashMap<>();
        if (!hints.isBlank()) {
            SqlParser.DEFAULT.columns(hints).stream()
                    .filter(column -> column.type() != null)
                    .forEach(column -> hinted.put(column.name(), TypeResolver.resolve(requireNonNull(column.type()))));
        }
        int nullability = context.get(FormatSettings.INFER_NULLABLE);
        List<Guess> guesses = List.copyOf(columns.values());
        return IntStream.range(0, names.size())
                .mapToObj(i -> new Field(
                        names.get(i),
                        hinted.getOrDefault(names.get(i), guesses.get(i).type(nullability))))
                .toList();
    }

    /** Adds text that is a number, a Bool, or else what {@link #addString} takes it for. */
    public void addBare(Guess guess, byte[] text) {
        if (!addNumber(guess, text)) {
            addString(guess, text);
        }
    }

    /** Adds text that is a date, a time, or else a string. */
    public void addString(Guess guess, byte[] text) {
        boolean mayBeDate = (guess.isTyped() || guess.isUnknown()) && text.length >= 8 && text.length <= LONGEST_DATE;
        guess.add(mayBeDate ? kindOfString(text) : Guess.Kind.STRING);
    }

    /** Adds an array, map or tuple as SQL writes it, or returns false if the text does not start as one. */
    public boolean addComposite(Guess guess, byte[] text) {
        int last = text.length - 1;
        int bracket = last < 1 ? -1 : "[{(".indexOf(text[0]);
        if (bracket < 0 || text[last] != "]})".charAt(bracket)) {
            return false;
        }
        List<byte[]> items = split(text, 1, last, ',');
        if (text[0] == '[') {
            guess.addArray().ifPresent(elements -> items.forEach(item -> addLiteral(elements, item)));
        } else if (text[0] == '{') {
            guess.add(Guess.Kind.MAP);
            items.forEach(item -> addPair(guess, split(item, 0, item.length, ':')));
        } else {
            guess.addTuple(items.size());
            for (int i = 0; i < items.size(); i++) {
                byte[] item = items.get(i);
                // Parts are kept in the order of their names.
                guess.part(Guess.Kind.TUPLE, Character.toString((char) i)).ifPresent(part -> addLiteral(part, item));
            }
        }
        return true;
    }

    /** Adds a value as SQL writes it. */
    public void addLiteral(Guess guess, byte[] text) {
        if (text.length > 1 && text[0] == '\'' && Literals.closingQuote(text, 0, text.length) == text.length - 1) {
            addString(guess, Arrays.copyOfRange(text, 1, text.length - 1));
        } else if (Digits.spells(text, 0, text.length, "null")) {
            guess.addNull();
        } else if (!addComposite(guess, text) && !addNumber(guess, text)) {
            guess.add(Guess.Kind.MIXED);
        }
    }

    /** Returns the items between separators. Brackets that do not match give an empty item, which is of no type. */
    public static List<byte[]> split(byte[] text, int from, int to, char separator) {
        List<byte[]> items = new ArrayList<>();
        for (int start = Literals.skipSpaces(text, from, to); start < to; ) {
            int end = Literals.end(text, start, to, separator);
            boolean isWhole = end == to || text[end] == separator;
            items.add(Arrays.copyOfRange(text, start, isWhole ? Literals.trimSpaces(text, start, end) : start));
            start = Literals.skipSpaces(text, end + 1, to);
        }
        return items;
    }

    private void addPair(Guess map, List<byte[]> pair) {
        if (pair.size() != 2) {
            map.add(Guess.Kind.MIXED);
            return;
        }
        map.part(Guess.Kind.MAP, "key").ifPresent(keys -> addLiteral(keys, pair.get(0)));
        map.part(Guess.Kind.MAP, "value").ifPresent(values -> addLiteral(values, pair.get(1)));
    }

    private boolean addNumber(Guess guess, byte[] text) {
        if (Digits.spells(text, 0, text.length, "true") || Digits.spells(text, 0, text.length, "false")) {
            guess.add(Guess.Kind.BOOL);
            return true;
        }
        int start = text.length > 0 && (text[0] == '-' || text[0] == '+') ? 1 : 0;
        // A number would lose the zeros that start a postal code.
        if ((text.length > start + 1 && text[start] == '0' && Digits.isDigit(text[start + 1]))
                || !reads(Types.FLOAT64, text)) {
            return false;
        }
        if (Digits.skip(text, start, text.length) == text.length && infersIntegers) {
            boolean isSigned = reads(Types.INT64, text);
            if (!isSigned && !reads(Types.UINT64, text)) {
                return false;
            }
            guess.addInteger(text[0] == '-', !isSigned);
            return true;
        }
        if (!infersExponents && IntStream.range(0, text.length).anyMatch(at -> (text[at] | 32) == 'e')) {
            return false;
        }
        guess.add(Guess.Kind.FLOAT);
        return true;
    }

    private Guess.Kind kindOfString(byte[] text) {
        String shown = new String(text, ISO_8859_1);
        if (!DATE.matcher(shown).matches()) {
            return Guess.Kind.STRING;
        }
        if (infersDates && shown.indexOf(':') < 0 && reads(Types.DATE, text)) {
            return Guess.Kind.DATE;
        }
        if (infersTimes && !FRACTION.matcher(shown).find() && reads(Types.DATE_TIME, text)) {
            return Guess.Kind.DATE_TIME;
        }
        return infersTimes && reads(Types.dateTime64(9), text) ? Guess.Kind.DATE_TIME64 : Guess.Kind.STRING;
    }

    private boolean reads(DataType type, byte[] text) {
        return readers.computeIfAbsent(type, this::newReader).test(text);
    }

    private Predicate<byte[]> newReader(DataType type) {
        ValueParser plain = ValueParser.plain(type, context.query().zone(), ValueParser.Mode.STRICT);
        ValueParser parser = type instanceof IntegerType || type instanceof FloatType
                ? plain
                : new DateSpellings(plain, DateSpellings.Order.DAY_FIRST);
        ColumnBuilder ignored = ColumnBuilder.of(type, 1);
        return text -> {
            ignored.truncate(0);
            return parser.parse(text, 0, text.length, ignored);
        };
    }
}
