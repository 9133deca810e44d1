package dev.pando.mergetree.internal.encoding;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.DictionaryColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.column.WideColumn;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.TupleType;
import dev.pando.mergetree.internal.codec.CodecChain;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads what {@link GranuleEncoder} wrote. Strings that repeat come as a dictionary, and a NULL hides a default. */
public final class GranuleDecoder {
    private final ArraySupply arrays = new ArraySupply();
    private final IntegerDecoder integers;
    private final Optional<CodecChain> codecs;

    /** Takes the codecs that the encoder had. */
    public GranuleDecoder(Optional<CodecChain> codecs) {
        this(codecs, new IntegerDecoder());
    }

    private GranuleDecoder(Optional<CodecChain> codecs, IntegerDecoder integers) {
        this.codecs = codecs;
        this.integers = integers;
    }

    /** Returns a decoder for another column on the same thread, which shares this one's scratch space. */
    public GranuleDecoder sibling(Optional<CodecChain> otherCodecs) {
        return new GranuleDecoder(otherCodecs, integers);
    }

    /** Returns a column that shares no memory with {@code in}. The type is a plain one. */
    public Column read(ByteReader in, DataType type, int rows) {
        arrays.start(false);
        return decode(in, type, rows);
    }

    /** As {@link #read}, but the next call of this method overwrites the column. */
    public Column borrow(ByteReader in, DataType type, int rows) {
        arrays.start(true);
        return decode(in, type, rows);
    }

    private Column decode(ByteReader in, DataType type, int rows) {
        if (codecs.isPresent() && PlainNumbers.holds(type)) {
            return PlainNumbers.fromBytes(codecs.get().read(in, type), type, rows);
        }
        return switch (type.representation()) {
            case LONG -> new LongColumn(type, readLongs(in, rows), rows);
            case DOUBLE ->
                FloatEncoding.toFloats(type, in.readByte(), integers.borrow(in, rows), rows, arrays.doubles(rows));
            case WIDE -> new WideColumn(type, readLongs(in, rows), readLongs(in, rows), rows);
            case BYTES -> readStrings(in, type, rows);
            case NULLABLE -> readNullable(in, type.nonNull(), rows);
            case ARRAY -> {
                int[] offsets = readOffsets(in, rows);
                yield new ArrayColumn(type, decode(in, ArrayColumn.elementType(type), offsets[rows]), offsets, rows);
            }
            case TUPLE -> {
                List<Column> elements = new ArrayList<>();
                ((TupleType) type).elements().forEach(element -> elements.add(decode(in, element, rows)));
                yield new TupleColumn(type, elements, rows);
            }
        };
    }

    /** Names the encoding of a granule that has no codecs. That of a compound type is its parts' own. */
    public String encodingOf(ByteReader in, DataType type, int rows) {
        return switch (type.representation()) {
            case LONG, WIDE -> IntegerEncoder.NAMES.get(in.readByte());
            case DOUBLE ->
                (in.readByte() == FloatEncoding.BITS ? "bits, " : "scaled, ") + IntegerEncoder.NAMES.get(in.readByte());
            case BYTES -> in.readVarInt() == rows ? "strings" : "dictionary";
            case NULLABLE -> {
                integers.borrow(in, rows);
                yield encodingOf(in, type.nonNull(), rows);
            }
            case ARRAY -> encodingOf(in, ArrayColumn.elementType(type), readOffsets(in, rows)[rows]);
            case TUPLE -> "by element";
        };
    }

    private long[] readLongs(ByteReader in, int count) {
        long[] values = arrays.longs(count);
        integers.read(in, values, count);
        return values;
    }

    /** Reads lengths, and returns where each of the things that they measure starts, then where the last ends. */
    private int[] readOffsets(ByteReader in, int count) {
        long[] lengths = integers.borrow(in, count);
        int[] offsets = arrays.ints(count + 1);
        offsets[0] = 0;
        for (int i = 0, end = 0; i < count; i++) {
            end += (int) lengths[i];
            offsets[i + 1] = end;
        }
        return offsets;
    }

    private Column readStrings(ByteReader in, DataType type, int rows) {
        int entryCount = in.readVarInt();
        int[] offsets = readOffsets(in, entryCount);
        byte[] bytes = codecs.isPresent()
                ? codecs.get().read(in, type)
                : CompressedBytes.read(in, offsets[entryCount], arrays);
        BytesColumn entries = new BytesColumn(type, bytes, offsets, entryCount);
        if (entryCount == rows) {
            return entries;
        }
        int[] codes = arrays.ints(rows);
        integers.read(in, codes, rows);
        return new DictionaryColumn(entries, codes, rows);
    }

    private Column readNullable(ByteReader in, DataType type, int rows) {
        long[] mask = integers.borrow(in, rows);
        boolean[] nulls = toBooleans(mask, rows, arrays.booleans(rows));
        if (codecs.isPresent() || type.representation() != Representation.LONG) {
            return new NullableColumn(decode(in, type, rows), nulls);
        }
        long[] values = readLongs(in, rows);
        putUnderMask(((LongColumn) Column.ofDefault(type, 1).flat()).values()[0], mask, values, rows);
        return new NullableColumn(new LongColumn(type, values, rows), nulls);
    }

    private static boolean[] toBooleans(long[] mask, int rows, boolean[] booleans) {
        for (int row = 0; row < rows; row++) {
            booleans[row] = ((int) mask[row] & 1) != 0;
        }
        return booleans;
    }

    private static void putUnderMask(long value, long[] mask, long[] values, int rows) {
        for (int row = 0; row < rows; row++) {
            values[row] ^= (values[row] ^ value) & -mask[row];
        }
    }
}
