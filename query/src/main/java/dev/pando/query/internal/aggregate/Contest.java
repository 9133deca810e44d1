package dev.pando.query.internal.aggregate;

import dev.pando.core.column.Column;
import dev.pando.core.column.DictionaryColumn;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.query.internal.function.kernel.Vectors;
import java.util.Arrays;

/** Finds the winning row of each group within one block, in a loop for the type of the compared column. */
final class Contest {
    private final Choices.Rule rule;

    /** For each group, its leading row plus one. All are 0 between blocks. */
    private int[] leaders = new int[0];

    Contest(Choices.Rule rule) {
        this.rule = rule;
    }

    void resize(int capacity) {
        leaders = new int[capacity];
    }

    /** Returns the rows that win their groups. The column is not a constant. */
    int[] winners(int[] groups, Column column) {
        int[] entrants = new int[Math.min(column.size(), leaders.length)];
        int count = enter(groups, column.size(), entrants);
        if (rule == Choices.Rule.LAST) {
            for (int row = 0; row < column.size(); row++) {
                leaders[groups[row]] = row + 1;
            }
        } else if (rule != Choices.Rule.FIRST && count < column.size()) {
            compete(groups, column);
        }
        int[] winners = new int[count];
        for (int i = 0; i < count; i++) {
            winners[i] = leaders[entrants[i]] - 1;
            leaders[entrants[i]] = 0;
        }
        return winners;
    }

    /** NaN is the greatest in a sort, but loses to any number here. */
    boolean beats(Column column, int row, Column current, int currentRow) {
        return switch (rule) {
            case FIRST -> false;
            case LAST -> true;
            case LEAST -> column.compare(row, current, currentRow) < 0;
            case GREATEST ->
                !isNaN(column, row) && (isNaN(current, currentRow) || column.compare(row, current, currentRow) > 0);
        };
    }

    private static boolean isNaN(Column column, int row) {
        return column instanceof DoubleColumn doubles && Double.isNaN(doubles.values()[row]);
    }

    /** Makes each group's first row its leader, and lists the groups. */
    private int enter(int[] groups, int rows, int[] entrants) {
        int count = 0;
        for (int row = 0; row < rows && count < entrants.length; row++) {
            if (leaders[groups[row]] == 0) {
                leaders[groups[row]] = row + 1;
                entrants[count++] = groups[row];
            }
        }
        return count;
    }

    private void compete(int[] groups, Column column) {
        int sign = rule == Choices.Rule.LEAST ? -1 : 1;
        if (column instanceof LongColumn longs) {
            compete(groups, longs.values(), column.size(), (sign >> 1) ^ (longs.isUnsigned64() ? Long.MIN_VALUE : 0));
        } else if (column instanceof DoubleColumn doubles) {
            compete(groups, doubles.values(), column.size(), sign);
        } else if (column instanceof DictionaryColumn dictionary) {
            compete(groups, dictionary, sign);
        } else {
            for (int row = 0; row < column.size(); row++) {
                if (beats(column, row, column, leaders[groups[row]] - 1)) {
                    leaders[groups[row]] = row + 1;
                }
            }
        }
    }

    private void compete(int[] groups, long[] values, int rows, long flip) {
        for (int row = 0; row < rows; row++) {
            if ((values[row] ^ flip) > (values[leaders[groups[row]] - 1] ^ flip)) {
                leaders[groups[row]] = row + 1;
            }
        }
    }

    private void compete(int[] groups, double[] values, int rows, double sign) {
        for (int row = 0; row < rows; row++) {
            double leading = values[leaders[groups[row]] - 1];
            if (values[row] * sign > leading * sign || (Double.isNaN(leading) && !Double.isNaN(values[row]))) {
                leaders[groups[row]] = row + 1;
            }
        }
    }

    private void compete(int[] groups, DictionaryColumn strings, int sign) {
        byte[] bytes = strings.entries().bytes();
        int[] offsets = strings.entries().offsets();
        int[] codes = strings.codes();
        int[] challengers = new int[strings.size()];
        for (int i = 0, count = listChallengers(groups, strings, challengers); i < count; i++) {
            int row = challengers[i];
            int code = codes[row];
            int leading = codes[leaders[groups[row]] - 1];
            if (sign
                            * Arrays.compareUnsigned(
                                    bytes,
                                    offsets[code],
                                    offsets[code + 1],
                                    bytes,
                                    offsets[leading],
                                    offsets[leading + 1])
                    > 0) {
                leaders[groups[row]] = row + 1;
            }
        }
    }

    /** Leaves out the rows whose entry their group has just seen, since it cannot win again. */
    private static int listChallengers(int[] groups, DictionaryColumn strings, int[] challengers) {
        int[] codes = strings.codes();
        int[] lastGroups = new int[strings.entries().size()];
        int count = 0;
        for (int row = 0; row < challengers.length; row++) {
            challengers[count] = row;
            count += Vectors.isNotZero(lastGroups[codes[row]] ^ (groups[row] + 1));
            lastGroups[codes[row]] = groups[row] + 1;
        }
        return count;
    }
}
