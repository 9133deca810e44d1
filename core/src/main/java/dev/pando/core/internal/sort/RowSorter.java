package dev.pando.core.internal.sort;

import dev.pando.core.column.ConstantColumn;
import java.util.Arrays;
import java.util.List;

/** Finds the stable order of rows under a list of keys. It sorts by the first key, then each run of ties by the next. */
public final class RowSorter {
    private static final int INTS_PER_TIE = 4;

    private final List<Ranking> keys;
    private final int[] rows;
    private final long[] ranks;
    private final RankSorter sorter;

    /** The runs that are still to be sorted: each one's key, round, start and end. Long strings would overflow a stack of calls. */
    private int[] ties = new int[INTS_PER_TIE];

    private int tiesEnd;

    private RowSorter(List<Ranking> keys, int[] rows) {
        this.keys = keys;
        this.rows = rows;
        this.ranks = new long[rows.length];
        this.sorter = new RankSorter(rows, ranks);
    }

    /** Returns the rows from 0 to {@code rowCount - 1} in sorted order. */
    public static int[] sort(List<SortKey> keys, int rowCount) {
        int[] rows = new int[rowCount];
        for (int row = 0; row < rowCount; row++) {
            rows[row] = row;
        }
        sort(keys, rows);
        return rows;
    }

    /** Puts the given rows in sorted order. */
    public static void sort(List<SortKey> keys, int[] rows) {
        List<Ranking> varying = keys.stream()
                .filter(key -> !(key.column() instanceof ConstantColumn))
                .map(Ranking::of)
                .toList();
        if (!varying.isEmpty() && rows.length > 1) {
            new RowSorter(varying, rows).sortAll();
        }
    }

    private void sortAll() {
        addTie(0, 0, 0, rows.length);
        while (tiesEnd > 0) {
            tiesEnd -= INTS_PER_TIE;
            sortTie(ties[tiesEnd], ties[tiesEnd + 1], ties[tiesEnd + 2], ties[tiesEnd + 3]);
        }
    }

    private void sortTie(int level, int round, int from, int to) {
        Ranking key = keys.get(level);
        key.rank(round, rows, from, to, ranks);
        sorter.sort(from, to);
        for (int start = from, end = from + 1; start < to; start = end++) {
            while (end < to && ranks[end] == ranks[start]) {
                end++;
            }
            if (end - start > 1 && key.goesOn(round, ranks[start])) {
                addTie(level, round + 1, start, end);
            } else if (end - start > 1 && level + 1 < keys.size()) {
                addTie(level + 1, 0, start, end);
            }
        }
    }

    private void addTie(int level, int round, int from, int to) {
        if (tiesEnd == ties.length) {
            ties = Arrays.copyOf(ties, 2 * tiesEnd);
        }
        ties[tiesEnd++] = level;
        ties[tiesEnd++] = round;
        ties[tiesEnd++] = from;
        ties[tiesEnd++] = to;
    }
}
