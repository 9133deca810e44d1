package dev.pando.query.internal.format.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.PandoException;
import dev.pando.query.internal.format.FormatSettings;
import dev.pando.query.internal.format.inference.Sample;
import dev.pando.query.internal.format.scan.ByteWords;
import dev.pando.query.internal.format.scan.TextBuffer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The first rows of delimited text that are not blank, from which its delimiter and header are told.
 *
 * @param rows those before any that cannot be scanned
 */
record FirstRows(Dialect dialect, List<Row> rows) {
    private static final int MOST_ROWS = 40;
    private static final int ENOUGH_BYTES = 1 << 20;

    /** A row, and its place in the buffer. */
    record Row(List<String> cells, int start, int end) {
        /** Returns the cells as names, without empty ones at the end; other empty ones are named by their position. */
        List<String> names() {
            int count = cells.size();
            while (count > 1 && cells.get(count - 1).isBlank()) {
                count--;
            }
            return IntStream.range(0, count)
                    .mapToObj(i -> cells.get(i).isBlank() ? Sample.defaultName(i) : cells.get(i))
                    .toList();
        }

        /** Returns whether this may be a title or a note above rows of {@code width} fields. */
        boolean mayBeTitle(int width) {
            return width > 1
                    && (cells.size() != width
                            || names().size() == 1
                            || 2 * cells.stream().filter(String::isBlank).count() > width);
        }
    }

    /** Weighs the ways in which the first rows can be cut into fields. */
    interface Judge {
        /** Returns how well the rows fit, or 0 if not at all. */
        int score(FirstRows first);

        boolean hasHeader(FirstRows first);
    }

    /**
     * Passes over the lines that the settings skip, and reads the rows after them. Unless the user has named a delimiter,
     * the one with the best score is taken, and the earlier of equals.
     */
    static FirstRows read(TextBuffer buffer, Dialect given, Judge judge) throws IOException {
        buffer.fillFirstLines();
        for (long left = given.context().get(given.settings().skippedLines());
                left > 0 && (buffer.start() < buffer.end() || !buffer.isAtEnd());
                left--) {
            int lineEnd = buffer.fillLine();
            buffer.consume(Math.min(buffer.end(), lineEnd + 1));
        }
        Optional<Dialect> declared =
                given.family() == Dialect.Family.CSV ? declaredDialect(buffer, given) : Optional.empty();
        FirstRows first = scan(buffer, declared.orElse(given));
        while (!buffer.isAtEnd()
                && first.rows.size() < MOST_ROWS
                && (buffer.end() < ENOUGH_BYTES || first.isCutShort(buffer))) {
            buffer.fill();
            first = scan(buffer, first.dialect);
        }
        if (given.family() != Dialect.Family.CSV) {
            return given.family() == Dialect.Family.TSV ? first.orAsCsv(buffer, judge) : first;
        }
        return declared.isPresent() || given.context().isSet(FormatSettings.CSV_DELIMITER)
                ? first
                : Stream.concat(Stream.of(first), asCsv(buffer, given, ";\t|"))
                        .reduce((best, other) -> judge.score(other) > judge.score(best) ? other : best)
                        .orElseThrow();
    }

    /** What is saved as TSV may be CSV. It is read so if it has no tab or a quoted first row, and then has a header. */
    private FirstRows orAsCsv(TextBuffer buffer, Judge judge) {
        boolean isQuoted = !rows.isEmpty()
                && rows.get(0).cells().stream()
                        .allMatch(cell -> cell.length() > 1 && cell.startsWith("\"") && cell.endsWith("\""));
        return asCsv(buffer, dialect, countOfWidth(1) == rows.size() ? ",;" : isQuoted ? "\t" : "")
                .filter(other -> other.usualWidth() > 1 && judge.hasHeader(other))
                .findFirst()
                .orElse(this);
    }

    private static Stream<FirstRows> asCsv(TextBuffer buffer, Dialect given, String delimiters) {
        return delimiters.chars().mapToObj(delimiter -> scan(buffer, given.asCsv(delimiter)));
    }

    /** Returns the commonest number of fields. */
    int usualWidth() {
        return rows.stream()
                .map(row -> row.cells().size())
                .max(Comparator.comparingInt(this::countOfWidth).thenComparingInt(width -> width))
                .orElse(0);
    }

    int countOfWidth(int width) {
        return (int) rows.stream().filter(row -> row.cells().size() == width).count();
    }

    /** Fails with the reason why text that is not blank has given no row. */
    void requireRow(TextBuffer buffer) {
        FieldScanner scanner = dialect.scanner(buffer.bytes(), buffer.end(), buffer.isAtEnd());
        scanner.position = buffer.start();
        try {
            nextRow(scanner);
        } catch (PandoException e) {
            throw e.withContext("Line " + buffer.lineAt(scanner.position));
        }
    }

    private boolean isCutShort(TextBuffer buffer) {
        FieldScanner scanner = dialect.scanner(buffer.bytes(), buffer.end(), false);
        scanner.position =
                rows.isEmpty() ? buffer.start() : rows.get(rows.size() - 1).end();
        try {
            return rows.size() < 2 && nextRow(scanner).isEmpty();
        } catch (PandoException leftToTheParser) {
            return false;
        }
    }

    /** Excel names the delimiter in a first line such as {@code sep=;}. */
    private static Optional<Dialect> declaredDialect(TextBuffer buffer, Dialect given) {
        int lineEnd = ByteWords.lineEnd(buffer.bytes(), buffer.start(), Math.min(buffer.end(), buffer.start() + 8));
        String line = new String(buffer.bytes(), buffer.start(), lineEnd - buffer.start(), ISO_8859_1);
        if (!line.matches("sep=[,;|\t]\r?")) {
            return Optional.empty();
        }
        buffer.consume(Math.min(buffer.end(), lineEnd + 1));
        return Optional.of(given.asCsv(line.charAt(4)));
    }

    private static FirstRows scan(TextBuffer buffer, Dialect dialect) {
        FieldScanner scanner = dialect.scanner(buffer.bytes(), buffer.end(), buffer.isAtEnd());
        scanner.position = buffer.start();
        List<Row> rows = new ArrayList<>();
        try {
            for (Optional<Row> row = nextRow(scanner);
                    row.isPresent() && rows.size() < MOST_ROWS;
                    row = nextRow(scanner)) {
                rows.add(row.get());
            }
            return new FirstRows(dialect, rows);
        } catch (PandoException leftToTheParser) {
            return new FirstRows(dialect, rows);
        }
    }

    private static Optional<Row> nextRow(FieldScanner scanner) {
        boolean isBlank = true;
        while (isBlank && scanner.position < scanner.end) {
            isBlank = scanner.skipBlankLine(false);
        }
        int start = scanner.position;
        List<String> cells = new ArrayList<>();
        while (!isBlank && scanner.next(false)) {
            cells.add(new String(scanner.value, scanner.from, scanner.to - scanner.from, UTF_8));
            if (scanner.endsRow) {
                return Optional.of(new Row(cells, start, scanner.position));
            }
        }
        return Optional.empty();
    }
}
