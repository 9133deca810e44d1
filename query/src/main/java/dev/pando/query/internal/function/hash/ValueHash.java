package dev.pando.query.internal.function.hash;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.column.WideColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.IntegerType;
import dev.pando.query.internal.function.kernel.MemoryImage;
import dev.pando.query.internal.function.kernel.Operands;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongBinaryOperator;

/**
 * Extends a hash of bytes to any arguments. Each is hashed alone and combined in order. A tuple counts as its elements,
 * and an array as its length and then its elements.
 *
 * @param mixesNumbers whether integers and floats go through intHash64 rather than being hashed as bytes
 */
record ValueHash(IntegerType type, OfBytes ofBytes, LongBinaryOperator combiner, boolean mixesNumbers) {
    private static final long OF_NOTHING = 0xE28D_BDE7_FE22_E41CL;

    private static final long OF_NULL = Long.parseUnsignedLong("14234421406067173489");

    /** A hash of a range of bytes. */
    interface OfBytes {
        long hash(byte[] bytes, int offset, int length);
    }

    /** Returns a 64-bit hash that combines two hashes by hashing their bytes. */
    static ValueHash rehashing(OfBytes ofBytes) {
        return new ValueHash(
                IntegerType.UINT64,
                ofBytes,
                (first, second) -> ofBytes.hash(
                        ByteBuffer.allocate(16)
                                .order(ByteOrder.LITTLE_ENDIAN)
                                .putLong(first)
                                .putLong(second)
                                .array(),
                        0,
                        16),
                false);
    }

    Column apply(Operands operands) {
        return new LongColumn(type, hashAll(operands.columns(), operands.rows()));
    }

    private long[] hashAll(List<Column> columns, int rows) {
        long[] hashes = new long[rows];
        Arrays.fill(hashes, type.wrap(OF_NOTHING));
        boolean isFirst = true;
        for (Column column : columns) {
            isFirst = add(column.flat(), hashes, isFirst);
        }
        return hashes;
    }

    /** Combines a column into the hashes, and returns whether they still cover nothing. */
    private boolean add(Column column, long[] hashes, boolean isFirst) {
        if (column instanceof TupleColumn tuples) {
            boolean stillFirst = isFirst;
            for (Column element : tuples.elements()) {
                stillFirst = add(element, hashes, stillFirst);
            }
            return stillFirst;
        }
        if (column instanceof NullableColumn nullable) {
            long[] before = hashes.clone();
            add(nullable.values(), hashes, isFirst);
            for (int row = 0; row < hashes.length; row++) {
                if (nullable.isNull(row)) {
                    hashes[row] = isFirst ? type.wrap(OF_NULL) : combiner.applyAsLong(before[row], type.wrap(OF_NULL));
                }
            }
            return false;
        }
        if (!(column instanceof ArrayColumn arrays)) {
            long[] own = isFirst ? hashes : new long[hashes.length];
            hashEach(column, own);
            for (int row = 0; !isFirst && row < hashes.length; row++) {
                hashes[row] = combiner.applyAsLong(hashes[row], own[row]);
            }
            return false;
        }

        long[] elements = hashAll(List.of(arrays.elements()), arrays.elements().size());
        for (int row = 0; row < hashes.length; row++) {
            long own = type.wrap(
                    type.bits() == 32
                            ? IntegerHashes.hash32(arrays.length(row))
                            : IntegerHashes.hash64(arrays.length(row)));
            hashes[row] = isFirst ? own : combiner.applyAsLong(hashes[row], own);
            for (int i = arrays.offsets()[row]; i < arrays.offsets()[row + 1]; i++) {
                hashes[row] = combiner.applyAsLong(hashes[row], elements[i]);
            }
        }
        return false;
    }

    private void hashEach(Column column, long[] hashes) {
        DataType held = column.type();
        if (column instanceof BytesColumn strings) {
            byte[] bytes = strings.bytes();
            int[] offsets = strings.offsets();
            for (int row = 0; row < hashes.length; row++) {
                hashes[row] = type.wrap(ofBytes.hash(bytes, offsets[row], offsets[row + 1] - offsets[row]));
            }
        } else if (!mixesNumbers
                || column instanceof WideColumn
                || held instanceof DecimalType
                || held instanceof DateTime64Type) {
            ByteWriter scratch = new ByteWriter();
            for (int row = 0; row < hashes.length; row++) {
                scratch.truncate(0);
                MemoryImage.write(column, row, scratch);
                hashes[row] = type.wrap(ofBytes.hash(scratch.array(), 0, scratch.size()));
            }
        } else if (column instanceof LongColumn longs && held instanceof IntegerType integer) {
            long[] values = longs.values();
            long mask = -1L >>> (Long.SIZE - integer.bits());
            for (int row = 0; row < hashes.length; row++) {
                hashes[row] = type.wrap(IntegerHashes.hash64(values[row] & mask));
            }
        } else {
            for (int row = 0; row < hashes.length; row++) {
                hashes[row] = type.wrap(IntegerHashes.hash64(MemoryImage.bits(column, row)));
            }
        }
    }
}
