package dev.pando.query.internal.format.text;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.type.Field;
import dev.pando.query.internal.format.FieldParser;
import dev.pando.query.internal.format.HeaderMapping;
import dev.pando.query.internal.format.RowCollector;
import dev.pando.query.internal.format.scan.RowParser;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Parses rows of CSV or tab-separated fields into columns. */
final class DelimitedParser implements RowParser {
    private final Dialect dialect;
    private final List<Field> columns;

    /** The column of each field of a row. */
    private final int[] targets;

    private final FieldScanner scanner;
    private final RowCollector rows;
    private final FieldParser[] parsers;
    private final boolean[] isLiteral;
    private final boolean namesAllColumns;
    private final boolean allowsAnyWidth;

    private final boolean skipsEmptyRows;
    private final boolean takesEmptyAsDefault;
    private int field;
    private int fieldStart;

    DelimitedParser(Dialect dialect, List<Field> columns, int[] targets, FieldScanner scanner, RowCollector rows) {
        this.dialect = dialect;
        this.columns = columns;
        this.targets = targets;
        this.scanner = scanner;
        this.rows = rows;
        this.parsers = columns.stream()
                .map(column -> new FieldParser(column.type(), dialect.context()))
                .toArray(FieldParser[]::new);
        this.isLiteral = new boolean[targets.length];
        for (int i = 0; i < targets.length; i++) {
            isLiteral[i] = targets[i] != HeaderMapping.SKIPPED
                    && DelimitedWriter.isComposite(columns.get(targets[i]).type());
        }
        this.namesAllColumns = Arrays.stream(targets)
                        .filter(target -> target != HeaderMapping.SKIPPED)
                        .count()
                == columns.size();
        this.skipsEmptyRows = dialect.skipsEmptyRows(columns);
        this.allowsAnyWidth = dialect.context().get(dialect.settings().allowsAnyWidth());
        this.takesEmptyAsDefault = dialect.context().get(dialect.settings().emptyAsDefault());
    }

    @Override
    public Step parse(int position) {
        scanner.position = position;
        try {
            // With one field, an empty line is a row.
            return (targets.length > 1 && scanner.skipBlankLine(skipsEmptyRows)) || parseRow()
                    ? Step.TAKEN
                    : Step.CUT_SHORT;
        } catch (PandoException e) {
            String name = targets[field] == HeaderMapping.SKIPPED
                    ? "skipped"
                    : columns.get(targets[field]).toString();
            throw e.withContext("column %d (%s)".formatted(field + 1, name));
        }
    }

    @Override
    public int position() {
        return scanner.position;
    }

    @Override
    public int errorPosition() {
        return fieldStart;
    }

    @Override
    public boolean tookOneLineEach() {
        return !scanner.hasSpannedLines;
    }

    private boolean parseRow() {
        int last = targets.length - 1;
        for (field = 0; ; field++) {
            fieldStart = scanner.position;
            if (!scanner.next(isLiteral[field])) {
                return false;
            }
            if (scanner.endsRow && field < last && !allowsAnyWidth) {
                throw wrongWidth(
                        ErrorCode.CANNOT_PARSE_INPUT_ASSERTION_FAILED,
                        "The row ends after %d of %d fields".formatted(field + 1, targets.length));
            }
            if (targets[field] != HeaderMapping.SKIPPED) {
                store(targets[field]);
            }
            if (field == last || scanner.endsRow) {
                return endRow();
            }
        }
    }

    private void store(int column) {
        if (scanner.kind == FieldScanner.Kind.NULL) {
            rows.appendNull(column);
        } else if (scanner.kind == FieldScanner.Kind.ABSENT && takesEmptyAsDefault) {
            rows.omit(column);
        } else if (!parsers[column].tryParse(scanner.value, scanner.from, scanner.to, rows.builder(column))) {
            if (scanner.from < scanner.to) {
                throw parsers[column].failure(
                        scanner.value,
                        scanner.from,
                        scanner.to,
                        Optional.of(dialect.settings().nullText()));
            }
            rows.omit(column);
        }
    }

    private boolean endRow() {
        while (!scanner.endsRow) {
            if (!scanner.next(false)) {
                return false;
            }
            // Delimiters may end a row, as spreadsheets write them.
            if (scanner.from < scanner.to && !allowsAnyWidth) {
                throw wrongWidth(ErrorCode.INCORRECT_DATA, "The row has more than %d fields".formatted(targets.length));
            }
        }
        if (namesAllColumns && field == targets.length - 1) {
            rows.endRow();
        } else {
            rows.endSparseRow();
        }
        return true;
    }

    private PandoException wrongWidth(ErrorCode code, String problem) {
        return new PandoException(
                code,
                "%s. %s. Pass over a title with %s, or take rows of any length with %s"
                        .formatted(
                                problem,
                                dialect.hint(),
                                dialect.settings().skippedLines().name(),
                                dialect.settings().allowsAnyWidth().name()));
    }
}
