package dev.pando.query.internal.format.binary;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Field;
import dev.pando.core.type.FixedStringType;
import dev.pando.core.type.TupleType;
import dev.pando.query.internal.format.ColumnFitter;
import dev.pando.query.internal.format.Format;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.format.LoadedBlock;
import dev.pando.query.internal.format.RowCollector;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the RowBinary family. Where the header has types, values are read as those, and then fitted. */
final class RowBinaryReader implements Format.Reader {
    private static final int BLOCK_ROWS = 65_536;
    private static final int BLOCK_BYTES = 8 << 20;
    private static final int MAX_ARRAY_LENGTH = 1 << 27;

    private final BinaryInput input;
    private final List<Field> columns;
    private final QueryContext query;
    private final int headerRows;
    private final boolean marksDefaults;
    private List<Field> given;
    private @Nullable ColumnFitter fitter;
    private long rowsRead;

    private interface ValueReader {
        void read(ColumnBuilder into) throws IOException;
    }

    /** With {@code marksDefaults}, a byte before each value says whether it is left out. */
    RowBinaryReader(
            InputStream source, List<Field> columns, FormatContext context, int headerRows, boolean marksDefaults) {
        this.input = new BinaryInput(source);
        this.columns = columns;
        this.given = columns;
        this.query = context.query();
        this.headerRows = headerRows;
        this.marksDefaults = marksDefaults;
    }

    static List<Field> inferColumns(InputStream source, FormatContext context) throws IOException {
        BinaryInput input = new BinaryInput(source);
        return input.isAtEnd() ? List.of() : readTypes(input, readNames(input));
    }

    @Override
    public @Nullable LoadedBlock next() throws IOException {
        if (headerRows > 0 && fitter == null && !input.isAtEnd()) {
            readHeader();
        }
        if (input.isAtEnd()) {
            return null;
        }
        LoadedBlock block = readRows();
        return fitter == null
                ? block
                : fitter.fit(block.rows()::column, block.rows().rowCount());
    }

    private void readHeader() throws IOException {
        List<String> names = readNames(input);
        fitter = new ColumnFitter(names, columns, query);
        if (headerRows > 1) {
            given = readTypes(input, names);
            return;
        }
        given = new ArrayList<>();
        for (String name : names) {
            given.add(fitter.targetOf(given.size())
                    .orElseThrow(() -> new PandoException(
                            ErrorCode.INCORRECT_DATA,
                            "The header has the unknown column %s, which cannot be passed over without its type"
                                    .formatted(name))));
        }
    }

    private static List<String> readNames(BinaryInput input) throws IOException {
        List<String> names = new ArrayList<>();
        for (int count = input.readColumnCount(); count > 0; count--) {
            names.add(input.readName());
        }
        return names;
    }

    private static List<Field> readTypes(BinaryInput input, List<String> names) throws IOException {
        List<Field> fields = new ArrayList<>();
        for (String name : names) {
            fields.add(new Field(name, input.readType()));
        }
        return fields;
    }

    private LoadedBlock readRows() throws IOException {
        ValueReader[] readers =
                given.stream().map(field -> readerOf(field.type().plain())).toArray(ValueReader[]::new);
        RowCollector collector = new RowCollector(given, (int) Math.min(rowsRead, BLOCK_ROWS), query);
        long start = input.offset();
        for (int rows = 0; rows < BLOCK_ROWS && input.offset() - start < BLOCK_BYTES && !input.isAtEnd(); rows++) {
            for (int column = 0; column < readers.length; column++) {
                try {
                    if (marksDefaults && input.readFlag()) {
                        collector.omit(column);
                    } else {
                        readers[column].read(collector.builder(column));
                    }
                } catch (PandoException e) {
                    throw e.withContext(
                            "Row %d, column %d (%s)".formatted(rowsRead + 1, column + 1, given.get(column)));
                }
            }
            if (input.offset() == start) {
                throw input.malformed("the rows have no columns, but data follows");
            }
            collector.endRow();
            rowsRead++;
        }
        return collector.build();
    }

    private ValueReader readerOf(DataType type) {
        return switch (type.representation()) {
            case LONG, DOUBLE, WIDE -> {
                FixedWidth values = new FixedWidth(type);
                yield into -> values.read(input, into);
            }
            case BYTES ->
                type instanceof FixedStringType fixed
                        ? into -> {
                            int at = input.take(fixed.length());
                            ((BytesColumn.Builder) into).append(input.bytes(), at, fixed.length());
                        }
                        : into -> input.readString((BytesColumn.Builder) into);
            case NULLABLE -> nullable(readerOf(type.nonNull()));
            case ARRAY -> array(readerOf(ArrayColumn.elementType(type)));
            case TUPLE ->
                tuple(((TupleType) type).elements().stream().map(this::readerOf).toList());
        };
    }

    private ValueReader nullable(ValueReader values) {
        return into -> {
            NullableColumn.Builder builder = (NullableColumn.Builder) into;
            if (input.readFlag()) {
                builder.appendNull();
            } else {
                values.read(builder.values());
                builder.endValue();
            }
        };
    }

    private ValueReader array(ValueReader elements) {
        return into -> {
            ArrayColumn.Builder builder = (ArrayColumn.Builder) into;
            int length =
                    input.atMost(input.readVarLong(), MAX_ARRAY_LENGTH, ErrorCode.TOO_LARGE_ARRAY_SIZE, "elements");
            long start = input.offset();
            for (int i = 0; i < length; i++) {
                elements.read(builder.elements());
                if (i > BLOCK_ROWS && input.offset() == start) {
                    throw input.malformed("an array has more than %d empty tuples".formatted(BLOCK_ROWS));
                }
            }
            builder.endValue();
        };
    }

    private static ValueReader tuple(List<ValueReader> elements) {
        return into -> {
            TupleColumn.Builder builder = (TupleColumn.Builder) into;
            for (int i = 0; i < elements.size(); i++) {
                elements.get(i).read(builder.elements().get(i));
            }
            builder.endValue();
        };
    }
}
