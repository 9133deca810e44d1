package dev.pando.query.internal.format.text;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.Field;
import dev.pando.query.internal.format.FormatContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Works out which column each field of a row belongs to. */
final class HeaderMapping {
    /** In place of a column: a field that is passed over. */
    static final int SKIPPED = -1;

    private HeaderMapping() {}

    static int[] byPosition(List<Field> columns) {
        return IntStream.range(0, columns.size()).toArray();
    }

    /** Returns whether a first row, in a format without a header, is the names of all the columns. */
    static boolean isHeader(List<String> fields, List<Field> columns) {
        return fields.size() == columns.size()
                && fields.stream()
                                .map(name -> find(name, columns))
                                .filter(column -> column != SKIPPED)
                                .distinct()
                                .count()
                        == columns.size();
    }

    /**
     * Matches names exactly, or else in another case. An unknown name beside a missing column is more likely a mistake
     * than an extra, so it is passed over only when the user has said so.
     */
    static int[] byName(List<String> names, List<Field> columns, QueryContext query, String delimiterHint) {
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
        boolean maySkip = query.get(FormatContext.SKIP_UNKNOWN_FIELDS)
                && (found.size() == columns.size() || query.settings().isSet(FormatContext.SKIP_UNKNOWN_FIELDS));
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

    private static int find(String name, List<Field> columns) {
        int exact = Field.indexOf(columns, name);
        int[] similar = IntStream.range(0, columns.size())
                .filter(i -> columns.get(i).name().equalsIgnoreCase(name.strip()))
                .toArray();
        return exact >= 0 || similar.length != 1 ? exact : similar[0];
    }
}
