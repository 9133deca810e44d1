package dev.pando.internal.definition;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.table.TableName;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces {@code {name}} by a node's macros, so that one statement gives each node its own shard and replica. */
public record Macros(Map<String, String> values) {
    private static final int MAX_DEPTH = 10;
    private static final int MAX_LENGTH = 64 * 1024;

    private static final String UUID_NAME = "uuid";

    /** Returns these macros and {@code {uuid}}. */
    public Macros withUuid(UUID uuid) {
        Map<String, String> all = new TreeMap<>(values);
        all.put(UUID_NAME, uuid.toString());
        return new Macros(all);
    }

    boolean hasUuid() {
        return values.containsKey(UUID_NAME);
    }

    /** Returns these macros and the built-in ones, {@code {database}} and {@code {table}}. */
    Macros forTable(TableName table) {
        Map<String, String> all = new TreeMap<>(values);
        all.putIfAbsent("database", Quoting.pathSegment(table.database()));
        all.putIfAbsent("table", Quoting.pathSegment(table.table()));
        return new Macros(all);
    }

    public String expand(String text) {
        String expanded = text;
        for (int depth = 0; expanded.contains("{"); depth++) {
            if (depth == MAX_DEPTH || expanded.length() > MAX_LENGTH) {
                throw new PandoException(
                        ErrorCode.SYNTAX_ERROR,
                        "The macros in %s are not closed, or never end".formatted(Quoting.string(text)));
            }
            expanded = Pattern.compile("\\{([^{}]*)}")
                    .matcher(expanded)
                    .replaceAll(macro -> Matcher.quoteReplacement(value(macro.group(1), text)));
        }
        return expanded;
    }

    private String value(String name, String text) {
        String value = values.get(name);
        if (value == null && name.equals(UUID_NAME)) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "%s uses the macro {uuid}, which only CREATE with ON CLUSTER has, since every replica needs the same value"
                            .formatted(Quoting.string(text)));
        }
        if (value == null) {
            throw new PandoException(
                    ErrorCode.NO_ELEMENTS_IN_CONFIG,
                    "%s uses the macro {%s}, but this node has only %s"
                            .formatted(Quoting.string(text), name, values.keySet()));
        }
        return value;
    }
}
