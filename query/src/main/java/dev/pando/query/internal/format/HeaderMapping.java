package dev.pando.query.internal.format;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Field;
import dev.pando.core.type.StringType;
import dev.pando.query.internal.analyzer.TypeResolver;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Works out which column each field of a row belongs to. */
public final class HeaderMapping {
    /** In place of a column: a field that is passed over. */
    public static final int SKIPPED = -1;

    private HeaderMapping() {}

    public static int[] byPosition(List<Field> columns) {
        return IntStream.range(0, columns.size()).toArray();
    }

    /** Returns whether a row, in a format without a header, names all the columns or nothing but columns. */
    public static boolean isHeader(List<String> fields, List<Field> columns) {
        // One word in another case is as likely to be data.
        if (columns.size() == 1 || fields.size() == 1) {
            return columns.size() == 1 && fields.contains(columns.get(0).name());
        }
        return countKnown(fields, columns) >= Math.min(fields.size(), columns.size());
    }

    /** Returns how many of the columns are among the names, perhaps spelled otherwise. */
    public static int countKnown(List<String> names, List<Field> columns) {
        Set<String> spelled = names.stream().map(HeaderMapping::lettersOf).collect(Collectors.toSet());
        return (int) columns.stream()
                .filter(column -> spelled.contains(lettersOf(column.name())))
                .count();
    }

    /**
     * Matches names exactly, or else in another case. Unknown names are passed over, as in ClickHouse, unless they look
     * like a mistake and the user has not asked for it: no name is known, or one is a missing column spelled otherwise.
     */
    public static int[] byName(List<String> names, List<Field> columns, QueryContext query, String delimiterHint) {
        int[] targets =
                names.stream().mapToInt(name -> find(name, names, columns)).toArray();
        List<String> unknown = new ArrayList<>();
        Set<Integer> found = new HashSet<>();
        for (int i = 0; i < targets.length; i++) {
            if (targets[i] == SKIPPED) {
                unknown.add(Quoting.string(
                        names.get(i).substring(0, Math.min(100, names.get(i).length()))));
            } else if (!found.add(targets[i])) {
                throw new PandoException(
                        ErrorCode.INCORRECT_DATA, "The header names column %s twice".formatted(names.get(i)));
            }
        }
        boolean looksMistaken = found.isEmpty()
                || IntStream.range(0, columns.size())
                        .filter(column -> !found.contains(column))
                        .mapToObj(column -> lettersOf(columns.get(column).name()))
                        .anyMatch(missing -> IntStream.range(0, targets.length)
                                .anyMatch(i -> targets[i] == SKIPPED
                                        && lettersOf(names.get(i)).equals(missing)));
        boolean maySkip = query.get(FormatSettings.SKIP_UNKNOWN_FIELDS)
                && (!looksMistaken || query.settings().isSet(FormatSettings.SKIP_UNKNOWN_FIELDS));
        if (!unknown.isEmpty() && !maySkip) {
            throw new PandoException(
                    ErrorCode.INCORRECT_DATA,
                    "The header has %s, but the columns are %s. %s. Set input_format_skip_unknown_fields = 1 to pass over such fields"
                            .formatted(
                                    String.join(", ", unknown.subList(0, Math.min(10, unknown.size()))),
                                    columns.stream().map(Field::name).toList(),
                                    delimiterHint));
        }
        return targets;
    }

    /** Returns whether a row that follows the names of all the columns is their types. */
    public static boolean isTypes(List<String> fields, int[] targets, List<Field> columns) {
        return fields.size() == targets.length
                && IntStream.range(0, targets.length)
                        .allMatch(i -> targets[i] != SKIPPED && isTypeOf(fields.get(i), columns.get(targets[i])));
    }

    /** Fails unless a header's types are those of the columns. */
    public static void checkTypes(List<String> types, int[] targets, List<Field> columns) {
        for (int i = 0; i < Math.min(types.size(), targets.length); i++) {
            if (targets[i] != SKIPPED && !isTypeOf(types.get(i), columns.get(targets[i]))) {
                throw new PandoException(
                        ErrorCode.INCORRECT_DATA,
                        "The header gives the type %s for the column %s. Set input_format_with_types_use_header = 0 to read it anyway"
                                .formatted(Quoting.string(types.get(i)), columns.get(targets[i])));
            }
        }
    }

    /** Returns the columns that two rows declare. If the second need not be types, they must be written as Pando does. */
    public static Optional<List<Field>> declaredColumns(List<String> names, List<String> types, boolean mustBeTypes) {
        try {
            if (names.size() != types.size()) {
                throw new PandoException(
                        ErrorCode.INCORRECT_DATA, "%d types follow %d names".formatted(types.size(), names.size()));
            }
            List<Field> fields = IntStream.range(0, names.size())
                    .mapToObj(i -> new Field(names.get(i), TypeResolver.resolve(types.get(i))))
                    .toList();
            return mustBeTypes || isTypes(types, byPosition(fields), fields) ? Optional.of(fields) : Optional.empty();
        } catch (PandoException e) {
            if (mustBeTypes) {
                throw e.withContext("In the header");
            }
            return Optional.empty();
        }
    }

    /** Returns the type of the only column, which a format needs to be a string. */
    public static DataType onlyString(List<Field> columns, String format) {
        if (columns.size() != 1 || !(columns.get(0).type().nonNull() instanceof StringType)) {
            throw new PandoException(
                    ErrorCode.INCORRECT_QUERY, "%s is read into one String column, not %s".formatted(format, columns));
        }
        return columns.get(0).type();
    }

    private static boolean isTypeOf(String text, Field column) {
        return text.replace(" ", "").equals(column.type().toString().replace(" ", ""));
    }

    private static String lettersOf(String name) {
        StringBuilder letters = new StringBuilder();
        name.codePoints()
                .filter(Character::isLetterOrDigit)
                .map(Character::toLowerCase)
                .forEach(letters::appendCodePoint);
        return letters.isEmpty() ? name : letters.toString();
    }

    private static int find(String name, List<String> names, List<Field> columns) {
        int exact = Field.indexOf(columns, name);
        if (exact >= 0) {
            return exact;
        }
        int[] similar = IntStream.range(0, columns.size())
                .filter(i -> columns.get(i).name().equalsIgnoreCase(name.strip())
                        && !names.contains(columns.get(i).name()))
                .toArray();
        return similar.length == 1 ? similar[0] : SKIPPED;
    }
}
