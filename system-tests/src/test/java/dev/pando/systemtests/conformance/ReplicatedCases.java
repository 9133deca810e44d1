package dev.pando.systemtests.conformance;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Turns the MergeTree cases into cases for the replicated engines. */
final class ReplicatedCases {
    private static final Pattern ENGINE = Pattern.compile("(ENGINE ?=? ?)(\\w*MergeTree)(\\(\\)|\\()?");
    private static final Pattern PART = Pattern.compile("PART 'all_(\\d+)_\\1_0'");
    private static final Pattern COPY = Pattern.compile("CREATE TABLE \\w+ AS \\w+\\s*");

    /** Statements that must succeed, but whose rows differ as they do in ClickHouse: by file, their lines. */
    private static final Map<String, List<Integer>> DIFFERENT = Map.of(
            // They show the engine's name.
            "alter_keys_and_settings.sql", List.of(53),
            "create.sql", List.of(3, 10, 20, 50),
            "table_settings.sql", List.of(3, 8),
            // Blocks count from 0 in each partition, and mutations from 0000000000.
            "mutations.sql", List.of(15, 35),
            "partition_operations.sql", List.of(12),
            "parts_and_partitions.sql", List.of(7, 11, 27, 44),
            // Equal inserts are deduplicated by default.
            "optimize_and_deduplicate.sql", List.of(37, 51, 57));

    private ReplicatedCases() {}

    static CaseFile of(CaseFile plain) {
        String name = plain.path().getFileName().toString();
        return new CaseFile(
                plain.path(),
                plain.statements().stream()
                        .map(statement -> {
                            String place = "('/cases/%s/%d', 'r'".formatted(name, statement.line());
                            String text = PART.matcher(statement.text())
                                    .replaceAll(part ->
                                            "PART 'all_%1$d_%1$d_0'".formatted(Integer.parseInt(part.group(1)) - 1));
                            text = COPY.matcher(text).matches() ? text + " ENGINE = MergeTree" : text;
                            text = ENGINE.matcher(text)
                                    .replaceAll(engine ->
                                            "$1Replicated$2" + place + ("(".equals(engine.group(3)) ? ", " : ")"));
                            boolean differs =
                                    DIFFERENT.getOrDefault(name, List.of()).contains(statement.line());
                            return new CaseFile.Statement(
                                    statement.line(),
                                    statement.node(),
                                    statement.isEventual(),
                                    new StringBuilder(differs ? text + " FORMAT Null" : text),
                                    differs ? List.of() : statement.expected());
                        })
                        .toList());
    }
}
