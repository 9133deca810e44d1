package dev.pando.query.internal.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.type.Field;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.format.FormatSettings;
import dev.pando.query.internal.format.HeaderMapping;
import dev.pando.query.internal.format.inference.Guess;
import dev.pando.query.internal.format.inference.Sample;
import dev.pando.query.internal.format.scan.TextBuffer;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Tells the columns of CSV or tab-separated text. In a format without a header, the first row is one if it is all
 * strings, and the next row or some column below it is not.
 */
final class DelimitedInference implements FirstRows.Judge {
    private final TextBuffer buffer;
    private final FormatContext context;
    private final int headerRows;
    private final FirstRows first;
    private final Dialect dialect;
    private final Sample sample;
    private final boolean takesQuotedNumbers;

    /** The same values with numbers in quotes taken for numbers, which is evidence enough of a header. */
    private final Sample unquoted;

    private DelimitedInference(TextBuffer buffer, Dialect given, int headerRows) throws IOException {
        this.buffer = buffer;
        this.context = given.context();
        this.headerRows = headerRows;
        this.sample = new Sample(context, false);
        this.unquoted = new Sample(context, false);
        this.takesQuotedNumbers = context.get(FormatSettings.INFER_CSV_QUOTED_NUMBERS);
        this.first = FirstRows.read(buffer, given, this);
        this.dialect = first.dialect();
    }

    static List<Field> inferColumns(InputStream source, Dialect dialect, int headerRows) throws IOException {
        return new DelimitedInference(new TextBuffer(source), dialect, headerRows).infer();
    }

    @Override
    public boolean hasHeader(FirstRows rows) {
        return rows.rows().size() > 1
                && score(rows) == rows.rows().size()
                && mayBeNames(rows.rows().get(0))
                && !mayBeNames(rows.rows().get(1));
    }

    @Override
    public int score(FirstRows rows) {
        int width = rows.usualWidth();
        int fitting = rows.countOfWidth(width);
        int titles = titlesIn(rows);
        return width > 1
                        && 2 * fitting > rows.rows().size() - titles
                        && rows.rows().get(titles).cells().size() == width
                ? fitting
                : 0;
    }

    /** Returns how many rows stand above the header, if a row of names follows some titles. */
    private int titlesIn(FirstRows rows) {
        int width = rows.usualWidth();
        int titles = (int)
                rows.rows().stream().takeWhile(row -> row.mayBeTitle(width)).count();
        boolean isHeaderNext = titles + 1 < rows.rows().size()
                && mayBeNames(rows.rows().get(titles))
                && (headerRows > 0 || !mayBeNames(rows.rows().get(titles + 1)));
        return isHeaderNext ? titles : 0;
    }

    private boolean mayBeNames(FirstRows.Row row) {
        return row.cells().stream().noneMatch(cell -> {
            Guess guess = sample.newGuess();
            sample.addBare(guess, cell.getBytes(UTF_8));
            return guess.isTyped() || cell.matches("[0-9]+");
        });
    }

    private List<Field> infer() throws IOException {
        if (first.rows().isEmpty()) {
            first.requireRow(buffer);
            return List.of();
        }
        int titles = titlesIn(first);
        FirstRows.Row top = first.rows().get(titles);
        boolean mayBeHeader = headerRows > 0 || (context.get(dialect.settings().detectsHeader()) && mayBeNames(top));
        if (mayBeHeader && headerRows != 1 && titles + 1 < first.rows().size()) {
            Optional<List<Field>> declared = HeaderMapping.declaredColumns(
                    top.names(), first.rows().get(titles + 1).cells(), headerRows > 1);
            if (declared.isPresent()) {
                return declared.get();
            }
        }
        byte[] topText = Arrays.copyOfRange(buffer.bytes(), top.start(), top.end());
        buffer.consume(top.end());
        int width = top.cells().size();
        IntStream.range(0, width).forEach(position -> sample.column(Sample.defaultName(position)));
        int filled = sampleRows(width);
        boolean isNextTyped =
                titles + 1 < first.rows().size() && !mayBeNames(first.rows().get(titles + 1));
        if (headerRows > 0 || (mayBeHeader && (isNextTyped || unquoted.hasTypedColumn()))) {
            List<String> names = new ArrayList<>(top.names());
            IntStream.range(names.size(), filled).forEach(position -> names.add(Sample.defaultName(position)));
            return sample.fields(names);
        }
        addRow(dialect.scanner(topText, topText.length, true), width);
        return sample.unnamedFields();
    }

    /** Returns how many columns there are before any that are always empty. */
    private int sampleRows(int width) throws IOException {
        boolean toleratesErrors =
                context.get(FormatSettings.ALLOW_ERRORS) > 0 || context.get(FormatSettings.ALLOW_ERRORS_RATIO) > 0;
        int filled = 0;
        FieldScanner scanner = dialect.scanner(buffer.bytes(), buffer.end(), buffer.isAtEnd());
        while ((buffer.start() < buffer.end() || !buffer.isAtEnd()) && sample.wantsRow(buffer.consumed())) {
            scanner.position = buffer.start();
            try {
                if (!scanner.skipBlankLine(false) && !isWhole(scanner, width)) {
                    buffer.fill();
                    scanner = dialect.scanner(buffer.bytes(), buffer.end(), buffer.isAtEnd());
                    continue;
                }
                scanner.position = buffer.start();
                filled = Math.max(filled, scanner.skipBlankLine(false) ? 0 : addRow(scanner, width));
                buffer.consume(scanner.position);
            } catch (PandoException e) {
                if (!toleratesErrors) {
                    throw e.withContext("Line " + buffer.lineAt(buffer.start()));
                }
                int lineEnd = buffer.fillLine();
                buffer.consume(Math.min(buffer.end(), lineEnd + 1));
                scanner = dialect.scanner(buffer.bytes(), buffer.end(), buffer.isAtEnd());
            }
        }
        return filled;
    }

    /** Returns whether the window holds all of the next row, and fails if that has the wrong number of fields. */
    private boolean isWhole(FieldScanner scanner, int width) {
        boolean isTooLong = false;
        for (int count = 1; scanner.next(true); count++) {
            isTooLong |= count > width && scanner.from < scanner.to;
            if (scanner.endsRow) {
                if ((count < width || isTooLong)
                        && !context.get(dialect.settings().allowsAnyWidth())) {
                    throw new PandoException(
                            ErrorCode.INCORRECT_DATA,
                            "The row has %d fields, and the first has %d. %s. Pass over a title with %s, or take rows of any length with %s"
                                    .formatted(
                                            count,
                                            width,
                                            dialect.hint(),
                                            dialect.settings().skippedLines().name(),
                                            dialect.settings().allowsAnyWidth().name()));
                }
                return true;
            }
        }
        return false;
    }

    /** Returns how many fields the row has before any empty ones at its end. */
    private int addRow(FieldScanner scanner, int width) {
        int filled = 0;
        int position = 0;
        do {
            scanner.next(true);
            filled = scanner.from < scanner.to ? position + 1 : filled;
            if (position < Math.max(width, filled)) {
                // Columns are kept in the order of their first use.
                IntStream.rangeClosed(width, position).forEach(added -> sample.column(Sample.defaultName(added)));
                addField(scanner, Sample.defaultName(position));
            }
            position++;
        } while (!scanner.endsRow);
        return filled;
    }

    private void addField(FieldScanner scanner, String name) {
        Guess guess = sample.column(name);
        byte[] text = Arrays.copyOfRange(scanner.value, scanner.from, scanner.to);
        if (scanner.kind == FieldScanner.Kind.NULL || text.length == 0) {
            guess.addNull();
            return;
        }
        boolean mayBeComposite = dialect.family() != Dialect.Family.CSV || (scanner.isQuoted && text[0] != '(');
        if (mayBeComposite && sample.addComposite(guess, text)) {
            unquoted.addComposite(unquoted.column(name), text);
            return;
        }
        unquoted.addBare(unquoted.column(name), text);
        if (scanner.isQuoted && !takesQuotedNumbers) {
            sample.addString(guess, text);
        } else {
            sample.addBare(guess, text);
        }
    }
}
