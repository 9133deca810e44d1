package dev.pando.query.internal.format.binary;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Block;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ConstantColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.DataType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.LowCardinalityType;
import dev.pando.core.type.NothingType;
import dev.pando.core.type.SimpleAggregateFunctionType;
import dev.pando.query.internal.group.KeyTable;
import java.util.List;

/** Writes the values of columns as Native has them; see {@link NativeLayout}. */
public record NativeColumnWriter(ByteWriter out) {
    public void writeColumn(DataType type, Column source) {
        int rows = source.size();
        if (rows == 0) {
            return;
        }
        if (type instanceof SimpleAggregateFunctionType simple) {
            writeColumn(simple.inner(), source);
            return;
        }
        if (type instanceof LowCardinalityType) {
            writeDictionary(source instanceof ConstantColumn ? source.flat() : source);
            return;
        }
        Column column = source.flat();
        List<DataType> parts = NativeLayout.partsOf(type);
        if (column instanceof NullableColumn nullable) {
            for (int row = 0; row < rows; row++) {
                out.writeBoolean(nullable.isNull(row));
            }
            writeColumn(parts.get(0), nullable.values());
        } else if (column instanceof ArrayColumn arrays) {
            for (int row = 1; row <= rows; row++) {
                out.writeLong(arrays.offsets()[row]);
            }
            writeColumn(parts.get(0), arrays.elements());
        } else if (column instanceof TupleColumn tuples && !parts.isEmpty()) {
            for (int i = 0; i < parts.size(); i++) {
                writeColumn(parts.get(i), tuples.elements().get(i));
            }
        } else if (column instanceof TupleColumn || type instanceof NothingType) {
            out.write("0".repeat(rows).getBytes(US_ASCII));
        } else if (column instanceof BytesColumn strings) {
            for (int row = 0; row < rows; row++) {
                RowBinaryWriter.writeString(strings, row, out);
            }
        } else {
            new FixedWidth(type).write(column, 0, rows, out);
        }
    }

    /** The first entry stands for NULL if the type has it. */
    private void writeDictionary(Column column) {
        int rows = column.size();
        Column values = column instanceof NullableColumn nullable ? nullable.values() : column;
        KeyTable distinct = KeyTable.of(List.of(values.type()));
        int[] numbers = new int[rows];
        distinct.assign(Block.of(values), numbers);
        Column entries = distinct.keys(0, distinct.size()).column(0);
        int first = column instanceof NullableColumn ? 1 : 0;
        long[] codes = new long[rows];
        for (int row = 0; row < rows; row++) {
            codes[row] = column.isNull(row) ? 0 : first + numbers[row];
        }
        IntegerType codeType =
                IntegerType.of(Integer.SIZE - Integer.numberOfLeadingZeros(first + entries.size()), false);
        out.writeLong(
                NativeLayout.CODE_TYPES.indexOf(codeType) | NativeLayout.HAS_ENTRIES | NativeLayout.IS_NEW_DICTIONARY);
        out.writeLong((long) first + entries.size());
        writeColumn(values.type(), Column.ofDefault(values.type(), first));
        writeColumn(values.type(), entries);
        out.writeLong(rows);
        writeColumn(codeType, new LongColumn(codeType, codes));
    }
}
