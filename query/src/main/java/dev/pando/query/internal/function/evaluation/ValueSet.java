package dev.pando.query.internal.function.evaluation;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Column;
import dev.pando.core.column.LongColumn;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.group.LongNumbers;
import java.util.Arrays;

/** The right side of IN, as an open-addressing hash set. Values are equal as they are in a sorting key. */
abstract class ValueSet {
    static ValueSet of(Column elements) {
        return elements instanceof LongColumn longs ? new OfLongs(longs) : new OfRows(elements);
    }

    /** Returns 1 or 0 for each row of a flat column of the elements' type. */
    abstract long[] lookUp(Column values);

    Binding binding() {
        return Binding.total(Types.UINT8, operands -> new LongColumn(Types.UINT8, lookUp(operands.flat(0))));
    }

    /** Small sets get a sparse table, in which a lookup seldom takes a second step. */
    private static int capacityFor(int size) {
        if (size >= (1 << 29)) {
            throw new PandoException(ErrorCode.TOO_MANY_ROWS, "The right side of IN has too many values: " + size);
        }
        return Math.max(1024, Integer.highestOneBit(size) * 4);
    }

    /** Longs. */
    static final class OfLongs extends ValueSet {
        private final LongNumbers table = new LongNumbers();

        OfLongs(LongColumn elements) {
            table.assign(elements.values(), elements.size(), new int[elements.size()]);
        }

        /** Returns a negative number for each value that the set lacks. */
        private int[] find(long[] values, int count) {
            int[] numbers = new int[count];
            table.find(values, count, numbers);
            return numbers;
        }

        /** Writes the rows whose value is in the set, and returns their number. */
        int select(long[] values, int rows, int[] selected) {
            table.find(values, rows, selected);
            int count = 0;
            for (int row = 0; row < rows; row++) {
                int isMember = ~selected[row] >>> 31;
                selected[count] = row;
                count += isMember;
            }
            return count;
        }

        @Override
        long[] lookUp(Column values) {
            int[] numbers = find(((LongColumn) values).values(), values.size());
            long[] found = new long[numbers.length];
            for (int row = 0; row < found.length; row++) {
                found[row] = ~(long) numbers[row] >>> 63;
            }
            return found;
        }
    }

    /** Values of any type. The table has their rows, counted from 1. */
    private static final class OfRows extends ValueSet {
        private final Column elements;
        private final int[] table;

        OfRows(Column elements) {
            this.elements = elements;
            table = new int[capacityFor(elements.size())];
            for (int row = 0; row < elements.size(); row++) {
                table[slotOf(elements, row)] = row + 1;
            }
        }

        private int slotOf(Column values, int row) {
            int slot = (int) RowHashes.of(values, row) & (table.length - 1);
            while (table[slot] != 0 && elements.compare(table[slot] - 1, values, row) != 0) {
                slot = (slot + 1) & (table.length - 1);
            }
            return slot;
        }

        @Override
        long[] lookUp(Column values) {
            long[] found = new long[values.size()];
            Arrays.setAll(found, row -> table[slotOf(values, row)] == 0 ? 0 : 1);
            return found;
        }
    }
}
