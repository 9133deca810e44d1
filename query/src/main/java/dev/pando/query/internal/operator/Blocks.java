package dev.pando.query.internal.operator;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Small tools for blocks. */
final class Blocks {
    /** The most rows in a block that an operator makes. */
    static final int MAX_ROWS = 65_536;

    private Blocks() {}

    static Block concatenate(List<Field> fields, List<Block> blocks) {
        return blocks.isEmpty() ? Block.builder(fields).build() : Block.concatenate(blocks);
    }

    static Block defaults(List<Field> fields, int rowCount) {
        return new Block(
                fields.stream()
                        .map(field -> Column.ofDefault(field.type(), rowCount))
                        .toList(),
                rowCount);
    }

    /** Returns the same rows in memory of their own. */
    static Block copy(Block block) {
        List<Column> columns = new ArrayList<>();
        for (Column column : block.columns()) {
            ColumnBuilder copy = ColumnBuilder.of(column.type(), column.size());
            copy.appendRange(column, 0, column.size());
            columns.add(copy.build());
        }
        return new Block(columns, block.rowCount());
    }

    /** Returns the columns of {@code left}, then those of {@code right}. */
    static Block beside(Block left, Block right) {
        return new Block(
                Stream.concat(left.columns().stream(), right.columns().stream()).toList(), left.rowCount());
    }

    /** As {@link Block#take}, for rows in ascending order with no repeats. */
    static Block keep(Block block, int[] rows, int count) {
        return count == block.rowCount() ? block : block.take(rows, count);
    }

    /** Returns the rows whose entry in {@code values} passes a test. */
    static Block keepIf(Block block, long[] values, LongPredicate test) {
        int[] rows = new int[block.rowCount()];
        int count = 0;
        for (int row = 0; row < rows.length; row++) {
            if (test.test(values[row])) {
                rows[count++] = row;
            }
        }
        return keep(block, rows, count);
    }

    /** Returns what picks the named columns out of blocks of {@code fields}. */
    static UnaryOperator<Block> picker(List<Field> fields, Collection<String> names) {
        List<Integer> positions =
                names.stream().map(name -> Field.indexOf(fields, name)).toList();
        return block -> pick(block, positions);
    }

    static Block pick(Block block, List<Integer> positions) {
        List<Column> columns = new ArrayList<>(positions.size());
        positions.forEach(position -> columns.add(block.column(position)));
        return new Block(columns, block.rowCount());
    }

    static List<DataType> types(List<Field> fields) {
        return fields.stream().map(field -> field.type().plain()).toList();
    }
}
