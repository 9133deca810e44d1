package dev.pando.core.column;

import dev.pando.core.type.Representation;
import java.util.Arrays;
import java.util.Objects;

/**
 * Strings as positions in a column of entries, so that work can be done once for each entry. Entries may repeat, and
 * some may be unused.
 */
public final class DictionaryColumn extends Column {
    private final BytesColumn entries;
    private final int[] codes;

    public DictionaryColumn(BytesColumn entries, int[] codes, int size) {
        super(entries.type(), Representation.BYTES, size);
        Objects.checkFromToIndex(0, size, codes.length);
        this.entries = entries;
        this.codes = codes;
    }

    public BytesColumn entries() {
        return entries;
    }

    public int[] codes() {
        return codes;
    }

    @Override
    public long byteSize() {
        return entries.byteSize() + (long) Integer.BYTES * size();
    }

    @Override
    long expandedBytes() {
        long total = 0;
        for (int row = 0; row < size(); row++) {
            total += entries.length(codes[row]);
        }
        return total;
    }

    @Override
    public BytesColumn flat() {
        return entries.take(codes, size());
    }

    @Override
    public DictionaryColumn take(int[] rows, int count) {
        int[] taken = new int[count];
        for (int i = 0; i < count; i++) {
            taken[i] = codes[rows[i]];
        }
        return new DictionaryColumn(entries, taken, count);
    }

    @Override
    public DictionaryColumn slice(int from, int to) {
        Objects.checkFromToIndex(from, to, size());
        return new DictionaryColumn(entries, Arrays.copyOfRange(codes, from, to), to - from);
    }

    @Override
    int compareBase(int row, Column other, int otherRow) {
        return entries.compareBase(codes[row], other, otherRow);
    }

    @Override
    Column base() {
        return entries;
    }

    @Override
    int baseRow(int row) {
        return codes[row];
    }
}
