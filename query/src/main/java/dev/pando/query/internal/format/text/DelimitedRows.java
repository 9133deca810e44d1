package dev.pando.query.internal.format.text;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.type.Field;
import dev.pando.query.internal.format.HeaderMapping;
import dev.pando.query.internal.format.LoadedBlock;
import dev.pando.query.internal.format.RowCollector;
import dev.pando.query.internal.value.ValueParser;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Parses runs of CSV or tab-separated rows into columns. It is immutable, so threads share it. */
final class DelimitedRows {
    private final List<Field> columns;
    /** The column of each field of a row. */
    private final int[] targets;

    private final int[] absentColumns;
    private final boolean[] isLiteral;
    private final ZoneId zone;

    /**
     * The whole rows of a run.
     *
     * @param end where the first row that was not taken starts
     * @param lines the line breaks before {@code end}
     * @param error why that row was refused, with the position of its bad field, unless it was merely cut short
     */
    record Parsed(
            LoadedBlock block,
            int end,
            long lines,
            @Nullable PandoException error,
            int errorPosition) {}

    DelimitedRows(List<Field> columns, int[] targets, ZoneId zone) {
        this.columns = columns;
        this.targets = targets;
        this.zone = zone;
        this.absentColumns = IntStream.range(0, columns.size())
                .filter(column -> Arrays.stream(targets).noneMatch(target -> target == column))
                .toArray();
        this.isLiteral = new boolean[targets.length];
        for (int field = 0; field < targets.length; field++) {
            isLiteral[field] = targets[field] != HeaderMapping.SKIPPED
                    && DelimitedWriter.isComposite(columns.get(targets[field]).type());
        }
    }

    Parsed parse(FieldScanner scanner, int expectedRows) {
        return new Run(scanner, expectedRows).parse();
    }

    private final class Run {
        private final FieldScanner scanner;
        private final RowCollector collector;
        private final ValueParser[] parsers;
        private int field;
        private int fieldStart;

        private Run(FieldScanner scanner, int expectedRows) {
            this.scanner = scanner;
            this.collector = new RowCollector(columns, expectedRows);
            this.parsers = columns.stream()
                    .map(column -> ValueParser.plain(column.type(), zone, ValueParser.Mode.STRICT))
                    .toArray(ValueParser[]::new);
        }

        private Parsed parse() {
            int end = scanner.position;
            long lines = 0;
            try {
                // With one field, an empty line is a row.
                while (scanner.position < scanner.end
                        && ((targets.length > 1 && scanner.skipEmptyLine()) || parseRow())) {
                    end = scanner.position;
                    lines = scanner.lines;
                }
                return new Parsed(collector.build(), end, lines, null, 0);
            } catch (PandoException e) {
                String name = targets[field] == HeaderMapping.SKIPPED
                        ? "skipped"
                        : columns.get(targets[field]).toString();
                return new Parsed(
                        collector.build(),
                        end,
                        lines,
                        e.withContext("column %d (%s)".formatted(field + 1, name)),
                        fieldStart);
            }
        }

        private boolean parseRow() {
            int last = targets.length - 1;
            for (field = 0; ; field++) {
                fieldStart = scanner.position;
                if (!scanner.next(isLiteral[field])) {
                    return false;
                }
                if (scanner.endsRow && field < last) {
                    throw new PandoException(
                            ErrorCode.CANNOT_PARSE_INPUT_ASSERTION_FAILED,
                            "The row ends after %d of %d fields. %s"
                                    .formatted(field + 1, targets.length, scanner.delimiterHint()));
                }
                if (targets[field] != HeaderMapping.SKIPPED) {
                    store(targets[field]);
                }
                if (field == last) {
                    return endRow();
                }
            }
        }

        private void store(int column) {
            if (scanner.kind == FieldScanner.Kind.VALUE) {
                if (!parsers[column].parse(scanner.value, scanner.from, scanner.to, collector.builder(column))) {
                    throw ValueParser.failure(columns.get(column).type(), scanner.value, scanner.from, scanner.to);
                }
            } else if (scanner.kind == FieldScanner.Kind.NULL) {
                collector.appendNull(column);
            } else {
                collector.omit(column);
            }
        }

        private boolean endRow() {
            if (!scanner.endsRow) {
                if (!scanner.next(false)) {
                    return false;
                }
                // A delimiter may end a row, as in ClickHouse.
                if (!scanner.endsRow || scanner.kind != FieldScanner.Kind.ABSENT) {
                    throw new PandoException(
                            ErrorCode.INCORRECT_DATA, "The row has more than %d fields".formatted(targets.length));
                }
            }
            for (int column : absentColumns) {
                collector.omit(column);
            }
            collector.endRow();
            return true;
        }
    }
}
