package dev.pando.query.internal.group;

import dev.pando.core.column.Block;
import dev.pando.core.type.DataType;
import java.util.List;

/**
 * The distinct keys of some columns, numbered densely from 0. NULL is a key like any other, and floats count by their
 * bits, as in ClickHouse. Numbers follow the order of first appearance, except that a key whose hash another has comes
 * after the other new keys of its block.
 */
public sealed interface KeyTable permits PackedKeys, HashedKeys {
    /** Returns an empty table. With no types, all rows have the same key. */
    static KeyTable of(List<DataType> types) {
        List<DataType> plain = types.stream().map(DataType::plain).toList();
        return PackedKeys.fits(plain) ? new PackedKeys(plain) : new HashedKeys(plain, KeyHashes::of);
    }

    /** Writes each row's number, and adds the keys that are new. It keeps no reference to the block. */
    void assign(Block keys, int[] numbers);

    /** As {@link #assign(Block, int[])}, given the {@link KeyHashes} of the rows. */
    default void assign(Block keys, long[] hashes, int[] numbers) {
        assign(keys, numbers);
    }

    /** Makes room for this many keys at once, which costs less than growing to it. */
    void expect(int keys);

    /** Writes each row's number, or -1. Any thread may call this once nothing is being assigned. */
    void find(Block keys, int[] numbers);

    int size();

    /** Returns roughly the memory that the table holds. */
    long byteSize();

    /** Returns the keys numbered from {@code from} up to, and without, {@code to}. */
    Block keys(int from, int to);

    /** Returns the first row that has each number from {@code from} up to, and without, {@code to}, the last given. */
    static int[] firstRows(int[] numbers, int rows, int from, int to) {
        // The last place takes the rows of older numbers, which spares a branch.
        int[] first = new int[to - from + 1];
        for (int row = rows - 1; row >= 0; row--) {
            int place = numbers[row] - from;
            first[place + ((place >> 31) & (to - from - place))] = row;
        }
        return first;
    }
}
