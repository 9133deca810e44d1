package dev.pando.query.internal.format.binary;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.DictionaryColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.type.DataType;
import dev.pando.core.type.FixedStringType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.LowCardinalityType;
import dev.pando.core.type.SimpleAggregateFunctionType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the values of columns as Native has them; see {@link NativeLayout}. */
public record NativeColumnReader(BinaryInput input) {
    private static final int MAX_ROWS = 1 << 27;
    private static final int SAMPLED_ROWS = 1024;
    private static final int MOST_GUESSED_BYTES = 16 << 20;

    int rows(long count) {
        return input.atMost(count, MAX_ROWS, ErrorCode.TOO_LARGE_ARRAY_SIZE, "values for one column");
    }

    /** Reads a column. The rows that {@code nulls} marks may hold anything. */
    public Column readColumn(DataType type, int rows, boolean @Nullable [] nulls) throws IOException {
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
        long start = input.offset();
        for (int row = 0; row < rows; row++) {
            if (row == SAMPLED_ROWS) {
                // The count of rows is only a claim, so the guess is bounded.
                strings.reserve(Math.min(MOST_GUESSED_BYTES, (input.offset() - start) * rows / SAMPLED_ROWS));
            }
            input.readString(strings);
        }
        return strings.build();
    }

    public boolean[] readMask(int rows) throws IOException {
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
        return readCodes(type, entries, NativeLayout.CODE_TYPES.get((int) codeType), rows);
    }

    /** Reads codes into entries, of which the first stands for NULL if the type has it. */
    public Column readCodes(DataType type, Column entries, IntegerType codeType, int rows) throws IOException {
        long[] given = ((LongColumn) readColumn(codeType, rows, null)).values();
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
