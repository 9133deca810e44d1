package dev.pando.query.internal.group;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.ConstantColumn;
import dev.pando.core.column.DictionaryColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.NullableColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds a block's distinct keys without hashing, where dictionary codes and close integers make few combinations. */
final class KeyCodes {
    private static final int LEAST_ROWS = 64;
    private static final int MOST_CODES_PER_ROW = 2;

    private KeyCodes() {}

    /**
     * Returns a row for each combination that occurs, and writes each row's position among them. Two of those rows may
     * still be equal. If there could be too many combinations it returns null, and the positions mean nothing.
     */
    static @Nullable Block distinct(Block keys, int[] positions) {
        int rows = keys.rowCount();
        if (rows < LEAST_ROWS) {
            return null;
        }
        long most = (long) MOST_CODES_PER_ROW * rows;
        long combinations = 1;
        List<Digit> digits = new ArrayList<>();
        for (Column column : keys.columns()) {
            Digit digit = digit(column, most / combinations);
            if (digit == null) {
                return null;
            }
            digits.add(digit);
            combinations *= digit.base;
        }
        Arrays.fill(positions, 0, rows, 0);
        digits.forEach(digit -> digit.appendTo.accept(positions));
        int[] positionOfCode = new int[(int) combinations];
        int[] firstRows = new int[(int) Math.min(rows, combinations) + 1];
        return keys.take(firstRows, renumber(positions, rows, positionOfCode, firstRows));
    }

    /** Replaces each of the first {@code count} positions by what {@code values} has there. */
    static void translate(int[] positions, int count, int[] values) {
        for (int i = 0; i < count; i++) {
            positions[i] = values[positions[i]];
        }
    }

    /** One column's part in a row's code: how many values it has, and what multiplies by that and adds the row's. */
    private record Digit(int base, Consumer<int[]> appendTo) {}

    private static @Nullable Digit digit(Column column, long most) {
        int rows = column.size();
        if (column instanceof ConstantColumn) {
            return new Digit(1, codes -> {});
        }
        if (column instanceof DictionaryColumn dictionary
                && dictionary.entries().size() <= most) {
            int base = dictionary.entries().size();
            return new Digit(base, codes -> append(codes, rows, base, dictionary.codes()));
        }
        if (column instanceof NullableColumn nullable) {
            Digit values = digit(nullable.values(), most / 2);
            return values == null
                    ? null
                    : new Digit(
                            2 * values.base, values.appendTo.andThen(codes -> append(codes, rows, nullable.nulls())));
        }
        return column instanceof LongColumn longs ? digit(longs.values(), rows, most) : null;
    }

    private static @Nullable Digit digit(long[] values, int rows, long most) {
        if (!isWithin(Math.abs(values[0] - values[rows / 2]), most)) {
            return null;
        }
        long least = values[0];
        long greatest = least;
        for (int row = 0; row < rows; row++) {
            least = Math.min(least, values[row]);
            greatest = Math.max(greatest, values[row]);
        }
        long first = least;
        int base = (int) (greatest - least) + 1;
        return isWithin(greatest - least, most)
                ? new Digit(base, codes -> append(codes, rows, base, values, first))
                : null;
    }

    private static boolean isWithin(long distance, long most) {
        return distance >= 0 && distance < most;
    }

    private static void append(int[] codes, int rows, int base, int[] digits) {
        for (int row = 0; row < rows; row++) {
            codes[row] = codes[row] * base + digits[row];
        }
    }

    private static void append(int[] codes, int rows, int base, long[] values, long least) {
        for (int row = 0; row < rows; row++) {
            codes[row] = codes[row] * base + (int) (values[row] - least);
        }
    }

    private static void append(int[] codes, int rows, boolean[] nulls) {
        for (int row = 0; row < rows; row++) {
            codes[row] = 2 * codes[row] + (nulls[row] ? 1 : 0);
        }
    }

    /** Numbers the codes in order of first appearance, and returns how many there are. */
    private static int renumber(int[] codes, int rows, int[] positionOfCode, int[] firstRows) {
        Arrays.fill(positionOfCode, -1);
        int count = 0;
        for (int row = 0; row < rows; row++) {
            int position = positionOfCode[codes[row]];
            if (position < 0) {
                position = count++;
                positionOfCode[codes[row]] = position;
                firstRows[position] = row;
            }
            codes[row] = position;
        }
        return count;
    }
}
