package dev.pando.query.internal.function.logic;

import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.DictionaryColumn;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Representation;
import dev.pando.query.internal.function.kernel.Doubles;
import dev.pando.query.internal.function.kernel.Longs;
import dev.pando.query.internal.function.kernel.Operands;
import java.util.ArrayList;
import java.util.List;

/** Builds a column whose rows come from different operands. */
final class ChosenRows {
    private ChosenRows() {}

    /** Takes each row from the operand that is chosen for it. */
    static Column gather(Operands operands, int[] chosen, DataType type) {
        if (type.representation() == Representation.LONG) {
            Longs[] sources = new Longs[operands.count()];
            for (int i = 0; i < sources.length; i++) {
                if (operands.raw(i).type().equals(type)) {
                    sources[i] = operands.longs(i);
                }
            }
            long[] results = new long[chosen.length];
            for (int row = 0; row < chosen.length; row++) {
                results[row] = sources[chosen[row]].get(row);
            }
            return new LongColumn(type, results);
        }
        if (type.representation() == Representation.BYTES) {
            return gatherStrings(operands, chosen, type);
        }
        if (type.representation() == Representation.DOUBLE) {
            return gatherDoubles(operands, chosen, type);
        }
        ColumnBuilder results = ColumnBuilder.of(type, chosen.length);
        for (int row = 0; row < chosen.length; row++) {
            results.append(operands.raw(chosen[row]), row);
        }
        return results.build();
    }

    private static Column gatherDoubles(Operands operands, int[] chosen, DataType type) {
        Doubles[] sources = new Doubles[operands.count()];
        for (int i = 0; i < sources.length; i++) {
            if (operands.raw(i).type().equals(type)) {
                sources[i] = operands.doubles(i);
            }
        }
        double[] results = new double[chosen.length];
        for (int row = 0; row < chosen.length; row++) {
            results[row] = sources[chosen[row]].get(row);
        }
        return new DoubleColumn(type, results);
    }

    /** Returns a dictionary of all operands' strings, so that constants and entries are not copied for each row. */
    private static Column gatherStrings(Operands operands, int[] chosen, DataType type) {
        List<Column> entries = new ArrayList<>();
        int[] codes = new int[chosen.length];
        for (int i = 0, first = 0; i < operands.count(); i++) {
            if (operands.raw(i).type().equals(type)) {
                int[] own = operands.raw(i) instanceof DictionaryColumn dictionary ? dictionary.codes() : null;
                Column strings = operands.raw(i) instanceof DictionaryColumn dictionary
                        ? dictionary.entries()
                        : operands.values(i);
                int mask = operands.mask(i);
                for (int row = 0; row < codes.length; row++) {
                    int isChosen = ((chosen[row] ^ i) - 1) >> 31;
                    codes[row] |= isChosen & (first + (own == null ? row & mask : own[row]));
                }
                entries.add(strings);
                first += strings.size();
            }
        }
        Column result = new DictionaryColumn((BytesColumn) Column.concatenate(entries), codes, codes.length);
        return entries.stream().mapToLong(Column::size).sum() > codes.length ? result.flat() : result;
    }
}
