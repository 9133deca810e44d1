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
    private final IntegerDecoder integers = new IntegerDecoder();
    private final Optional<CodecChain> codecs;

    /** Takes the codecs that the encoder had. */
    public GranuleDecoder(Optional<CodecChain> codecs) {
        this.codecs = codecs;
    }

    /** Returns a column that shares no memory with {@code in}. The type is a plain one. */
    public Column read(ByteReader in, DataType type, int rows) {
        if (codecs.isPresent() && PlainNumbers.holds(type)) {
            return PlainNumbers.fromBytes(codecs.get().read(in, type), type, rows);
        }
        return switch (type.representation()) {
            case LONG -> new LongColumn(type, integers.read(in, rows));
            case DOUBLE -> FloatEncoding.toFloats(type, in.readByte(), integers.borrow(in, rows), rows);
            case WIDE -> new WideColumn(type, integers.read(in, rows), integers.read(in, rows), rows);
            case BYTES -> readStrings(in, type, rows);
            case NULLABLE -> readNullable(in, type.nonNull(), rows);
            case ARRAY -> {
                int[] offsets = integers.readOffsets(in, rows);
                yield new ArrayColumn(type, read(in, ArrayColumn.elementType(type), offsets[rows]), offsets, rows);
            }
            case TUPLE -> {
                List<Column> elements = new ArrayList<>();
                ((TupleType) type).elements().forEach(element -> elements.add(read(in, element, rows)));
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
            case ARRAY -> encodingOf(in, ArrayColumn.elementType(type), integers.readOffsets(in, rows)[rows]);
            case TUPLE -> "by element";
        };
    }

    private Column readStrings(ByteReader in, DataType type, int rows) {
        int entryCount = in.readVarInt();
        int[] offsets = integers.readOffsets(in, entryCount);
        byte[] bytes = codecs.isPresent() ? codecs.get().read(in, type) : CompressedBytes.read(in, offsets[entryCount]);
        BytesColumn entries = new BytesColumn(type, bytes, offsets, entryCount);
        if (entryCount == rows) {
            return entries;
        }
        long[] wideCodes = integers.borrow(in, rows);
        int[] codes = new int[rows];
        for (int row = 0; row < rows; row++) {
            codes[row] = (int) wideCodes[row];
        }
        return new DictionaryColumn(entries, codes, rows);
    }

    private Column readNullable(ByteReader in, DataType type, int rows) {
        long[] mask = integers.borrow(in, rows);
        boolean[] nulls = new boolean[rows];
        for (int row = 0; row < rows; row++) {
            nulls[row] = (mask[row] & 1) != 0;
        }
        if (codecs.isPresent() || type.representation() != Representation.LONG) {
            return new NullableColumn(read(in, type, rows), nulls);
        }
        long[] values = integers.read(in, rows);
        long underNull = ((LongColumn) Column.ofDefault(type, 1).flat()).values()[0];
        for (int row = 0; row < rows; row++) {
            values[row] ^= (values[row] ^ underNull) & -mask[row];
        }
        return new NullableColumn(new LongColumn(type, values), nulls);
    }
}
