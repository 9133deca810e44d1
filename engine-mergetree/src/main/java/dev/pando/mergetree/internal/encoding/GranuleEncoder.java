package dev.pando.mergetree.internal.encoding;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ConstantColumn;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.column.WideColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.column.Columns;
import dev.pando.mergetree.internal.codec.CodecChain;
import java.util.Arrays;
import java.util.Optional;

/** Writes the values of a column of any type. The reader must know the type and the number of values. */
public final class GranuleEncoder {
    private final IntegerEncoder integers = new IntegerEncoder();
    private final StringDictionary dictionary = new StringDictionary();
    private final Scratch scratch = new Scratch();
    private final Optional<CodecChain> codecs;

    /** Takes the codecs for the values themselves. Without any, an encoding is chosen for each granule. */
    public GranuleEncoder(Optional<CodecChain> codecs) {
        this.codecs = codecs;
    }

    public void write(ByteWriter out, Column source) {
        Column column = source instanceof ConstantColumn ? source.flat() : source;
        int rows = column.size();
        if (codecs.isPresent() && PlainNumbers.holds(column.type())) {
            codecs.get().write(out, column.type(), PlainNumbers.toBytes(column));
        } else if (column instanceof LongColumn longs) {
            integers.write(out, longs.values(), rows);
        } else if (column instanceof DoubleColumn doubles) {
            long[] scaled = scratch.atLeast(rows);
            out.writeByte(FloatEncoding.toIntegers(doubles, scaled));
            integers.write(out, scaled, rows);
        } else if (column instanceof WideColumn wide) {
            integers.write(out, wide.highs(), rows);
            integers.write(out, wide.lows(), rows);
        } else if (column instanceof NullableColumn nullable) {
            writeNullable(out, nullable);
        } else if (column instanceof ArrayColumn arrays) {
            writeLengths(out, arrays.offsets(), rows);
            write(out, arrays.elements());
        } else if (column instanceof TupleColumn tuples) {
            tuples.elements().forEach(element -> write(out, element));
        } else {
            writeStrings(out, column);
        }
    }

    private void writeStrings(ByteWriter out, Column column) {
        if (codecs.isPresent() && codecs.get().isVerbatim()) {
            writeEntries(out, (BytesColumn) column.flat());
            return;
        }
        long[] codes = dictionary.build(column);
        BytesColumn entries = dictionary.entries(column.type());
        writeEntries(out, entries);
        if (entries.size() < column.size()) {
            integers.write(out, codes, column.size());
        }
    }

    private void writeEntries(ByteWriter out, BytesColumn entries) {
        out.writeVarLong(entries.size());
        writeLengths(out, entries.offsets(), entries.size());
        int length = entries.offsets()[entries.size()];
        if (codecs.isPresent()) {
            codecs.get().write(out, entries.type(), Arrays.copyOf(entries.bytes(), length));
        } else {
            CompressedBytes.write(out, entries.bytes(), length);
        }
    }

    private void writeLengths(ByteWriter out, int[] offsets, int count) {
        long[] lengths = scratch.atLeast(count);
        for (int i = 0; i < count; i++) {
            lengths[i] = (long) offsets[i + 1] - offsets[i];
        }
        integers.write(out, lengths, count);
    }

    private void writeNullable(ByteWriter out, NullableColumn column) {
        int rows = column.size();
        boolean[] nulls = column.nulls();
        long[] mask = scratch.atLeast(rows);
        long nullCount = 0;
        for (int row = 0; row < rows; row++) {
            mask[row] = nulls[row] ? 1 : 0;
            nullCount += mask[row];
        }
        integers.write(out, mask, rows);
        if (nullCount == 0) {
            write(out, column.values());
        } else if (codecs.isEmpty() && column.values() instanceof LongColumn longs) {
            // Under a NULL goes a value that the column has anyway, because zero might widen the range to pack.
            long[] values = longs.values();
            int firstPresent = 0;
            while (firstPresent < rows && nulls[firstPresent]) {
                firstPresent++;
            }
            long filler = firstPresent < rows ? values[firstPresent] : 0;
            for (int row = 0; row < rows; row++) {
                mask[row] = values[row] ^ ((values[row] ^ filler) & -mask[row]);
            }
            integers.write(out, mask, rows);
        } else {
            write(out, Columns.withDefaultsUnderNulls(column));
        }
    }
}
