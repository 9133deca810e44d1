package dev.pando.cli.internal.shell;

import dev.pando.core.PandoException;
import dev.pando.query.internal.format.Formats;
import dev.pando.query.internal.syntax.SqlPrinter;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** Completes keywords, and the names that the node knows. The word before decides which are offered. */
final class SqlCompleter implements Completer {
    private static final List<String> KEYWORDS = List.of("""
            ADD ALL ALTER AND ANY ARRAY AS ASC ATTACH BACKUP BETWEEN BY CASE CHECK CLUSTER CODEC COLUMN COMMENT CREATE CROSS DATABASE
            DATABASES DEFAULT DELETE DESC DESCRIBE DETACH DISTINCT DROP ELSE END ENGINE EXCEPT EXISTS EXPLAIN FINAL FORMAT FROM FULL
            GLOBAL GROUP HAVING IF ILIKE IN INDEX INFILE INNER INSERT INTERSECT INTERVAL INTO JOIN KEY KILL LEFT LIKE LIMIT MATERIALIZED
            MODIFY NOT NULL OFFSET ON OPTIMIZE OR ORDER OUTFILE PARTITION PREWHERE PRIMARY RENAME RESTORE RIGHT SAMPLE SELECT SET
            SETTINGS SHOW SYSTEM TABLE TABLES THEN TO TOTALS TRUNCATE TTL UNION UPDATE USE USING VALUES VIEW WHEN WHERE WITH
            MergeTree ReplacingMergeTree SummingMergeTree AggregatingMergeTree CollapsingMergeTree ReplicatedMergeTree Distributed Memory
            Array Bool Date DateTime DateTime64 Decimal Enum8 FixedString Float32 Float64 Int8 Int16 Int32 Int64 LowCardinality Map
            Nullable String Tuple UInt8 UInt16 UInt32 UInt64 UUID""".split("\\s+", -1));

    private static final String DATABASES = "SELECT name FROM system.databases";
    private static final String TABLES = "SELECT name FROM system.tables WHERE database = ";
    private static final Pattern QUALIFIER = Pattern.compile("(\\w+)\\.$");

    private final ScriptRunner runner;

    SqlCompleter(ScriptRunner runner) {
        this.runner = runner;
    }

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        String before = line.line().substring(0, line.cursor() - line.wordCursor());
        namesAfter(before)
                .distinct()
                .forEach(name -> candidates.add(new Candidate(name, name, null, null, null, null, false)));
    }

    private Stream<String> namesAfter(String before) {
        String columns = "SELECT DISTINCT name FROM system.columns WHERE database = currentDatabase()";
        Matcher qualifier = QUALIFIER.matcher(before);
        if (qualifier.find()) {
            List<String> tables = ask(TABLES + "'" + qualifier.group(1) + "'").toList();
            return tables.isEmpty() ? ask(columns) : tables.stream();
        }
        String stripped = before.stripTrailing();
        String previous = stripped.substring(stripped.replace('\n', ' ').lastIndexOf(' ') + 1)
                .toUpperCase(Locale.ROOT);
        return switch (previous) {
            case "FORMAT" -> new Formats().names().stream();
            case "SET", "SETTINGS" -> ask("SELECT name FROM system.settings");
            case "USE", "DATABASE" -> ask(DATABASES);
            case "FROM", "JOIN", "INTO", "TABLE" ->
                Stream.concat(
                        ask(DATABASES + " UNION ALL " + TABLES + "currentDatabase()"),
                        Stream.of("INFILE", "OUTFILE", "file", "numbers"));
            default ->
                Stream.concat(
                        KEYWORDS.stream(),
                        ask(columns + " UNION ALL SELECT name FROM system.functions UNION ALL " + TABLES
                                + "currentDatabase()"));
        };
    }

    private Stream<String> ask(String sql) {
        try {
            return runner.ask(sql).stream().map(SqlPrinter::quoteName);
        } catch (IOException | PandoException theNextStatementWillTell) {
            return Stream.empty();
        }
    }
}
