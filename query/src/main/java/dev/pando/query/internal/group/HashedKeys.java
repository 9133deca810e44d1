package dev.pando.query.internal.group;

import dev.pando.core.column.Block;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Keys of any types. A row is numbered by its 64-bit hash alone, and then checked, column by column, against the stored
 * key of that number. The rare row that fails the check tries again under its hash plus one.
 */
final class HashedKeys implements KeyTable {
    private final Function<Block, long[]> hasher;
    private final LongNumbers table = new LongNumbers();
    private final List<ColumnBuilder> builders = new ArrayList<>();
    private Block stored;
    private int expected;

    HashedKeys(List<DataType> types, Function<Block, long[]> hasher) {
        this.hasher = hasher;
        types.forEach(type -> builders.add(ColumnBuilder.of(type, 0)));
        stored = build();
    }

    @Override
    public void assign(Block keys, int[] numbers) {
        numberDistinct(keys, numbers, true);
    }

    @Override
    public void find(Block keys, int[] numbers) {
        numberDistinct(keys, numbers, false);
    }

    @Override
    public void assign(Block keys, long[] hashes, int[] numbers) {
        number(keys, hashes, numbers, true);
    }

    @Override
    public void expect(int keys) {
        table.expect(keys);
        expected = keys;
    }

    @Override
    public int size() {
        return table.size();
    }

    @Override
    public long byteSize() {
        // A builder is from half full to full.
        return table.byteSize() + stored.byteSize() * 3 / 2;
    }

    @Override
    public Block keys(int from, int to) {
        return stored.slice(from, to);
    }

    /** Looks each key up once, where the block's form tells cheaply which rows are alike. */
    private void numberDistinct(Block keys, int[] numbers, boolean mayAdd) {
        Block distinct = KeyCodes.distinct(keys, numbers);
        if (distinct == null) {
            number(keys, hasher.apply(keys), numbers, mayAdd);
            return;
        }
        int[] distinctNumbers = new int[distinct.rowCount()];
        number(distinct, hasher.apply(distinct), distinctNumbers, mayAdd);
        KeyCodes.translate(numbers, keys.rowCount(), distinctNumbers);
    }

    private void number(Block keys, long[] hashes, int[] numbers, boolean mayAdd) {
        int[] collided = numberByHash(keys, hashes, numbers, mayAdd);
        for (int attempt = 1; collided.length > 0; attempt++) {
            int[] rows = collided;
            long[] nextHashes = new long[rows.length];
            for (int i = 0; i < rows.length; i++) {
                nextHashes[i] = hashes[rows[i]] + attempt;
            }
            int[] found = new int[rows.length];
            collided = numberByHash(keys.take(rows, rows.length), nextHashes, found, mayAdd);
            for (int i = 0; i < rows.length; i++) {
                numbers[rows[i]] = found[i];
            }
            KeyCodes.translate(collided, collided.length, rows);
        }
    }

    /** Returns the rows that got the number of another key. */
    private int[] numberByHash(Block keys, long[] hashes, int[] numbers, boolean mayAdd) {
        int before = size();
        if (mayAdd) {
            table.assign(hashes, keys.rowCount(), numbers);
        } else {
            table.find(hashes, keys.rowCount(), numbers);
        }
        if (size() > before) {
            int[] fresh = KeyTable.firstRows(numbers, keys.rowCount(), before, size());
            for (int i = 0; i < builders.size(); i++) {
                if (before == 0 && expected > 0) {
                    builders.set(i, builderFor(expected, keys.column(i)));
                }
                builders.get(i).appendRows(keys.column(i), fresh, size() - before);
            }
            stored = build();
        }
        return KeyEquality.differingRows(keys, stored, numbers);
    }

    private static ColumnBuilder builderFor(int rows, Column sample) {
        ColumnBuilder builder = ColumnBuilder.of(sample.type(), rows);
        if (builder instanceof BytesColumn.Builder strings) {
            strings.reserve(Block.of(sample).flatByteSize() * rows / sample.size());
        }
        return builder;
    }

    private Block build() {
        List<Column> columns = new ArrayList<>(builders.size());
        builders.forEach(builder -> columns.add(builder.build()));
        return new Block(columns, size());
    }
}
