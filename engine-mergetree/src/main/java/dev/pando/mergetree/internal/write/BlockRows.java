package dev.pando.mergetree.internal.write;

import static java.util.Objects.requireNonNull;

import dev.pando.core.column.Block;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.DictionaryColumn;
import dev.pando.core.type.Field;
import dev.pando.layout.Granule;
import dev.pando.layout.StoredColumn;
import dev.pando.mergetree.internal.part.ValueSizes;
import dev.pando.mergetree.internal.schema.Key;
import dev.pando.mergetree.internal.schema.TableSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rows of a block in memory, in the order of the sorting key, cut into granules. */
final class BlockRows {
    private final TableSchema schema;
    private final Block block;
    private final Map<String, Column> byName = new HashMap<>();

    /** The size of each row, unless the whole block is too small for a granule to end early. */
    private final long @Nullable [] rowBytes;

    /** Takes a block that has the stored columns of the definition, in the definition's order. */
    BlockRows(TableSchema schema, Block block) {
        this.schema = schema;
        this.block = block;
        List<Field> fields = schema.definition().storedFields();
        long bytes = 0;
        for (int position = 0; position < fields.size(); position++) {
            byName.put(fields.get(position).name(), block.column(position));
            bytes += ValueSizes.of(block.column(position), 0, block.rowCount());
        }
        this.rowBytes = bytes < schema.granuleBytes() ? null : ValueSizes.ofRows(block);
    }

    Column column(Field field) {
        return requireNonNull(byName.get(field.name()));
    }

    Block evaluate(Key key) {
        return key.evaluate(this::column, block.rowCount());
    }

    /** Cuts the given rows, in their order, into granules. */
    List<Slice> cut(int[] order) {
        int mostRows = schema.granuleRows();
        long mostBytes = schema.granuleBytes();
        List<Slice> granules = new ArrayList<>();
        for (int from = 0; from < order.length; ) {
            int to = from + Math.min(mostRows, order.length - from);
            if (rowBytes != null) {
                int end = from;
                for (long bytes = 0; end < to && bytes < mostBytes; end++) {
                    bytes += rowBytes[order[end]];
                }
                to = end;
            }
            granules.add(new Slice(Arrays.copyOfRange(order, from, to)));
            from = to;
        }
        return granules;
    }

    /** One granule, which is gathered column by column as it is written. */
    final class Slice implements Granule {
        private final int[] rows;

        private Slice(int[] rows) {
            this.rows = rows;
        }

        @Override
        public int rows() {
            return rows.length;
        }

        @Override
        public Column column(StoredColumn column) {
            Column source = BlockRows.this.column(schema.field(column));
            // Seen as a dictionary, strings are put in order without being copied.
            return source instanceof BytesColumn strings
                    ? new DictionaryColumn(strings, rows, rows.length)
                    : source.take(rows, rows.length);
        }

        int firstRow() {
            return rows[0];
        }
    }
}
