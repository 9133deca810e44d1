package dev.pando.query.internal.format.binary;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Block;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.DictionaryColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Field;
import dev.pando.core.type.FixedStringType;
import dev.pando.core.type.LowCardinalityType;
import dev.pando.core.type.SimpleAggregateFunctionType;
import dev.pando.query.internal.format.ColumnFitter;
import dev.pando.query.internal.format.Format;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.format.LoadedBlock;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads Native; see {@link NativeLayout}. Each block names its own columns. */
final class NativeReader implements Format.Reader {
    private static final int MAX_ROWS = 1 << 27;

    private final BinaryInput input;
    private final List<Field> columns;
    private final QueryContext query;

    private record NamedBlock(List<Field> fields, Block rows) {}

    NativeReader(InputStream source, List<Field> columns, FormatContext context) {
        this.input = new BinaryInput(source);
        this.columns = columns;
        this.query = context.query();
    }

    static List<Field> inferColumns(InputStream source, FormatContext context) throws IOException {
        NativeReader reader = new NativeReader(source, List.of(), context);
        return reader.input.isAtEnd() ? List.of() : reader.readBlock().fields();
    }

    @Override
    public @Nullable LoadedBlock next() throws IOException {
        while (!input.isAtEnd()) {
            NamedBlock block = readBlock();
            if (block.rows().rowCount() > 0) {
                return new ColumnFitter(block.fields().stream().map(Field::name).toList(), columns, query)
                        .fit(block.rows()::column, block.rows().rowCount());
            }
        }
        return null;
    }

    private NamedBlock readBlock() throws IOException {
        int count = input.readColumnCount();
        int rows = rows(input.readVarLong());
        if (count == 0 && rows > 0) {
            throw input.malformed("a block has rows and no columns");
        }
        List<Field> fields = new ArrayList<>();
        List<Column> values = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            String name = input.readName();
            try {
                DataType type = input.readType();
                for (int left = rows == 0 ? 0 : NativeLayout.dictionariesIn(type); left > 0; left--) {
                    if (input.readLong() != NativeLayout.DICTIONARY_VERSION) {
                        throw input.malformed("a dictionary has an unknown version");
                    }
                }
                fields.add(new Field(name, type));
                values.add(readColumn(type, rows, null));
            } catch (PandoException e) {
                throw e.withContext("Column %d (%s)".formatted(i + 1, name));
            }
        }
        return new NamedBlock(fields, new Block(values, rows));
    }

    private int rows(long count) {
        return input.atMost(count, MAX_ROWS, ErrorCode.TOO_LARGE_ARRAY_SIZE, "values for one column");
    }

    /** The rows that {@code nulls} marks may hold anything. */
    private Column readColumn(DataType type, int rows, boolean @Nullable [] nulls) throws IOException {
        if (rows == 0) {
            return ColumnBuilder.of(type, 0).build();
        }
        if (type instanceof SimpleAggregateFunctionType simple) {
            return readColumn(simple.inner(), rows, nulls);
        }
        if (type instanceof LowCardinalityType) {
            return readDictionary(type, rows);
        }
        List<DataType> parts = NativeLayout.partsOf(type);
        return switch (type.representation()) {
            case LONG, DOUBLE, WIDE -> new FixedWidth(type).readColumn(input, rows, nulls);
            case BYTES ->
                type instanceof FixedStringType fixed ? readFixedStrings(fixed, rows) : readStrings(type, rows);
            case NULLABLE -> {
                boolean[] mask = readMask(rows);
                yield new NullableColumn(readColumn(parts.get(0), rows, mask), mask);
            }
            case ARRAY -> {
                int[] offsets = readOffsets(rows);
                yield new ArrayColumn(type, readColumn(parts.get(0), offsets[rows], null), offsets, rows);
            }
            case TUPLE -> {
                List<Column> elements = new ArrayList<>();
                for (DataType part : parts) {
                    elements.add(readColumn(part, rows, nulls));
                }
                input.take(parts.isEmpty() ? rows : 0);
                yield new TupleColumn(type, elements, rows);
            }
        };
    }

    private Column readFixedStrings(FixedStringType type, int rows) throws IOException {
        int start = input.take((long) type.length() * rows);
        int[] offsets = new int[rows + 1];
        Arrays.setAll(offsets, row -> row * type.length());
        return new BytesColumn(type, Arrays.copyOfRange(input.bytes(), start, start + offsets[rows]), offsets, rows);
    }

    private Column readStrings(DataType type, int rows) throws IOException {
        BytesColumn.Builder strings = new BytesColumn.Builder(type, Math.min(rows, 1 << 17));
        for (int row = 0; row < rows; row++) {
            input.readString(strings);
        }
        return strings.build();
    }

    private boolean[] readMask(int rows) throws IOException {
        int start = input.take(rows);
        byte[] bytes = input.bytes();
        boolean[] mask = new boolean[rows];
        for (int row = 0; row < rows; row++) {
            mask[row] = bytes[start + row] != 0;
        }
        return mask;
    }

    private int[] readOffsets(int rows) throws IOException {
        int start = input.take((long) Long.BYTES * rows);
        int[] offsets = new int[rows + 1];
        for (int row = 0; row < rows; row++) {
            offsets[row + 1] = rows(FixedWidth.longAt(input.bytes(), start + Long.BYTES * row));
            if (offsets[row + 1] < offsets[row]) {
                throw input.malformed("an array ends before it starts");
            }
        }
        return offsets;
    }

    private Column readDictionary(DataType type, int rows) throws IOException {
        long word = input.readLong();
        long codeType = (word & ~NativeLayout.IS_NEW_DICTIONARY) ^ NativeLayout.HAS_ENTRIES;
        if (codeType < 0 || codeType >= NativeLayout.CODE_TYPES.size()) {
            throw input.malformed("a dictionary is of an unknown kind");
        }
        Column entries = readColumn(type.nonNull(), rows(input.readLong()), null);
        if (input.readLong() != rows) {
            throw input.malformed("a dictionary does not have a code for each of %d rows".formatted(rows));
        }
        long[] given = ((LongColumn) readColumn(NativeLayout.CODE_TYPES.get((int) codeType), rows, null)).values();
        int[] codes = new int[rows];
        boolean[] nulls = new boolean[rows];
        for (int row = 0; row < rows; row++) {
            if (given[row] < 0 || given[row] >= entries.size()) {
                throw input.malformed("a code is past the end of its dictionary");
            }
            codes[row] = (int) given[row];
            nulls[row] = codes[row] == 0;
        }
        Column values = entries instanceof BytesColumn strings
                ? new DictionaryColumn(strings, codes, rows)
                : entries.take(codes, rows);
        return type.isNullable() ? new NullableColumn(values, nulls) : values;
    }
}
