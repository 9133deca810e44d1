package dev.pando.mergetree.internal.scan;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.DictionaryColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.type.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A run of rows that filters narrow down. A column is read, and narrowed, only when it is asked for. */
public final class LazyRows {
    /** A dictionary is dropped once it has this many entries for each row, since work is done for every entry. */
    private static final int MOST_ENTRIES_PER_ROW = 2;

    private final Function<Field, Column> source;
    private final Map<String, Narrower> narrowers;
    private final Map<String, Loaded> loaded = new HashMap<>();

    /** The rows that each narrowing kept, as positions among those that the one before kept. */
    private final List<int[]> selections = new ArrayList<>();

    private int count;

    /** A column that reflects the first {@code narrowings} selections. */
    private record Loaded(Column column, int narrowings) {}

    public LazyRows(Function<Field, Column> source, int count) {
        this(source, Map.of(), count);
    }

    /** Takes a narrower, by name, for each column whose values are needed no longer than these rows are. */
    LazyRows(Function<Field, Column> source, Map<String, Narrower> narrowers, int count) {
        this.source = source;
        this.narrowers = narrowers;
        this.count = count;
    }

    public int count() {
        return count;
    }

    public Column column(Field field) {
        Loaded known = loaded.get(field.name());
        if (known == null) {
            known = new Loaded(source.apply(field), 0);
        }
        Column column = known.narrowings == selections.size() ? known.column : narrow(field, known);
        set(field, column);
        return column;
    }

    public Block block(List<Field> fields) {
        List<Column> columns = new ArrayList<>(fields.size());
        fields.forEach(field -> columns.add(column(field)));
        return new Block(columns, count);
    }

    /** Replaces the values of a column in the rows that are left. */
    public void set(Field field, Column values) {
        loaded.put(field.name(), new Loaded(values, selections.size()));
    }

    /** Keeps the rows at {@code rows[0]} to {@code rows[kept - 1]}, which ascend. */
    public void keep(int[] rows, int kept) {
        if (kept < count) {
            selections.add(Arrays.copyOf(rows, kept));
            count = kept;
        }
    }

    private Column narrow(Field field, Loaded known) {
        int[] rows = selections.get(selections.size() - 1);
        for (int step = selections.size() - 2; step >= known.narrowings; step--) {
            int[] earlier = selections.get(step);
            int[] traced = new int[count];
            for (int i = 0; i < count; i++) {
                traced[i] = earlier[rows[i]];
            }
            rows = traced;
        }
        Narrower narrower = narrowers.get(field.name());
        Column taken = narrower == null ? known.column.take(rows, count) : narrower.take(known.column, rows, count);
        Column values = taken instanceof NullableColumn nullable ? nullable.values() : taken;
        return values instanceof DictionaryColumn dictionary
                        && dictionary.entries().size() > MOST_ENTRIES_PER_ROW * (long) count
                ? taken.flat()
                : taken;
    }
}
