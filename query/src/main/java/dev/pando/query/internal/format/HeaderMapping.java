package dev.pando.query.internal.format;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Works out which column each field of a row belongs to. */
public final class HeaderMapping {
    /** In place of a column: a field that is passed over. */
    public static final int SKIPPED = -1;

    private HeaderMapping() {}

    public static int[] byPosition(List<Field> columns) {
        return IntStream.range(0, columns.size()).toArray();
    }

    /** Returns whether a first row, in a format without a header, is the names of all the columns. */
    public static boolean isHeader(List<String> fields, List<Field> columns) {
        // One word in another case is as likely to be data.
        if (columns.size() == 1) {
            return fields.equals(List.of(columns.get(0).name()));
        }
        return fields.size() == columns.size()
                && fields.stream()
                                .map(name -> find(name, columns))
                                .filter(column -> column != SKIPPED)
                                .distinct()
                                .count()
                        == columns.size();
    }

    /**
     * Matches names exactly, or else in another case. Unknown names are passed over, as in ClickHouse, unless they look
     * like a mistake and the user has not asked for it: no name is known, or one is a missing column spelled otherwise.
     */
    public static int[] byName(List<String> names, List<Field> columns, QueryContext query, String delimiterHint) {
        int[] targets = names.stream().mapToInt(name -> find(name, columns)).toArray();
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
                                        && lettersOf(names.get(i)).equalsIgnoreCase(missing)));
        boolean maySkip = query.get(FormatContext.SKIP_UNKNOWN_FIELDS)
                && (!looksMistaken || query.settings().isSet(FormatContext.SKIP_UNKNOWN_FIELDS));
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
                && IntStream.range(0, targets.length).allMatch(i -> isTypeOf(fields.get(i), columns.get(targets[i])));
    }

    public static boolean isTypeOf(String text, Field column) {
        return text.replace(" ", "").equals(column.type().toString().replace(" ", ""));
    }

    private static String lettersOf(String name) {
        return name.replaceAll("[^\\p{L}\\p{N}]", "");
    }

    private static int find(String name, List<Field> columns) {
        int exact = Field.indexOf(columns, name);
        int[] similar = IntStream.range(0, columns.size())
                .filter(i -> columns.get(i).name().equalsIgnoreCase(name.strip()))
                .toArray();
        return exact >= 0 || similar.length != 1 ? exact : similar[0];
    }
}
