package dev.pando.query.internal.group;

import dev.pando.core.column.Block;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Representation;
import java.util.List;

/** The distinct keys of some columns, numbered from 0 in order of first appearance. NULL is a key like any other. */
public final class KeyTable {
    private static final int SLOT_BYTES_PER_KEY = 32;

    private final List<DataType> types;
    private final Numbering numbering;
    /** A copy of each key, unless the numbering has them as a column already. */
    private final List<ColumnBuilder> copies;

    private KeyTable(List<DataType> types) {
        this.types = types;
        this.numbering = Numbering.of(types);
        boolean isOneString = types.size() == 1 && types.get(0).representation() == Representation.BYTES;
        this.copies = isOneString
                ? List.of()
                : types.stream().map(type -> ColumnBuilder.of(type, 0)).toList();
    }

    /** Returns an empty table. With no types, all rows have the same key. */
    public static KeyTable of(List<DataType> types) {
        return new KeyTable(types.stream().map(DataType::plain).toList());
    }

    /** Writes each row's number to {@code groups}, and adds the keys that are new. */
    public void assign(Block keys, int[] groups) {
        int next = size();
        numbering.number(keys.columns(), keys.rowCount(), groups, true);
        for (int row = 0; next < size(); row++) {
            if (groups[row] == next) {
                for (int i = 0; i < copies.size(); i++) {
                    copies.get(i).append(keys.column(i), row);
                }
                next++;
            }
        }
    }

    /** Writes each row's number to {@code groups}, or -1. Any thread may call this once nothing is being assigned. */
    public void find(Block keys, int[] groups) {
        numbering.number(keys.columns(), keys.rowCount(), groups, false);
    }

    public int size() {
        return numbering.size();
    }

    /** Returns roughly the memory that the table holds. */
    public long byteSize() {
        // The numbering has a copy of each key, and slots that are a quarter to a half full.
        return 2 * all().byteSize() + (long) size() * SLOT_BYTES_PER_KEY;
    }

    /** Returns the keys numbered from {@code from} up to, and without, {@code to}. */
    public Block keys(int from, int to) {
        return all().slice(from, to);
    }

    private Block all() {
        return new Block(
                numbering instanceof BytesNumbering strings && copies.isEmpty()
                        ? List.of(strings.keys(types.get(0)))
                        : copies.stream().map(ColumnBuilder::build).toList(),
                size());
    }
}
