package dev.pando.query.internal.function.evaluation;

import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ConstantColumn;
import dev.pando.core.column.DictionaryColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.type.DataType;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Operands;
import dev.pando.query.internal.function.kernel.Vectors;
import java.util.ArrayList;
import java.util.List;

/** Calls a kernel under the rules that all functions share: for constants, then NULLs, then dictionaries. */
record Invocation(Binding binding, DataType type, boolean seesNulls, boolean foldable) {
    Column apply(List<Column> operands, int rows) {
        if (rows == 0) {
            return Vectors.empty(type);
        }
        if (foldable && countVarying(operands) == 0) {
            return new ConstantColumn(applyToNullable(withConstantRows(operands, 1), 1), rows);
        }
        return applyToNullable(operands, rows);
    }

    private Column applyToNullable(List<Column> operands, int rows) {
        if (seesNulls) {
            return applyToValues(operands, rows);
        }
        boolean[] nulls = null;
        List<Column> values = new ArrayList<>(operands.size());
        for (Column operand : operands) {
            if (operand instanceof NullableColumn nullable) {
                nulls = nulls == null ? nullable.nulls() : Vectors.either(nulls, nullable.nulls(), rows);
            } else if (operand.isNull(0)) {
                return Column.ofDefault(type, rows);
            }
            values.add(Vectors.withoutNulls(operand));
        }
        if (nulls == null) {
            Column result = applyToValues(values, rows);
            return result.type().isNullable() == type.isNullable()
                    ? result
                    : Vectors.withNulls(result, new boolean[rows]);
        }
        // A result that cannot be NULL, such as an array, must not show what lies under one.
        Column result = binding.canFail() || !type.isNullable()
                ? applyToPresent(values, nulls, rows)
                : applyToValues(values, rows);
        return type.isNullable() ? Vectors.withNulls(result, nulls) : result;
    }

    private Column applyToPresent(List<Column> values, boolean[] nulls, int rows) {
        int[] present = new int[rows];
        int count = Vectors.rowsWhere(nulls, false, rows, present);
        if (count == rows) {
            return applyToValues(values, rows);
        }
        if (count == 0) {
            return Column.ofDefault(type, rows);
        }
        List<Column> taken =
                values.stream().map(column -> column.take(present, count)).toList();
        return Vectors.scatter(applyToValues(taken, count), present, rows);
    }

    private Column applyToValues(List<Column> operands, int rows) {
        if (foldable && countVarying(operands) == 1) {
            for (int i = 0; i < operands.size(); i++) {
                if (operands.get(i) instanceof DictionaryColumn dictionary) {
                    boolean isSparse = rows < dictionary.entries().size();
                    return applyToEntries(
                            operands, i, binding.canFail() || isSparse ? compact(dictionary) : dictionary);
                }
            }
        }
        return binding.kernel().apply(new Operands(operands, rows));
    }

    private Column applyToEntries(List<Column> operands, int position, DictionaryColumn dictionary) {
        int entries = dictionary.entries().size();
        List<Column> replaced = withConstantRows(operands, entries);
        replaced.set(position, dictionary.entries());
        Column results = binding.kernel().apply(new Operands(replaced, entries));
        return results instanceof BytesColumn strings
                ? new DictionaryColumn(strings, dictionary.codes(), dictionary.size())
                : results.take(dictionary.codes(), dictionary.size());
    }

    /** Drops the entries that no row uses. */
    private static DictionaryColumn compact(DictionaryColumn dictionary) {
        int[] codes = dictionary.codes();
        boolean[] isUsed = new boolean[dictionary.entries().size()];
        for (int row = 0; row < dictionary.size(); row++) {
            isUsed[codes[row]] = true;
        }
        int[] used = new int[isUsed.length];
        int count = Vectors.rowsWhere(isUsed, true, isUsed.length, used);
        if (count == isUsed.length) {
            return dictionary;
        }
        int[] renumbered = new int[isUsed.length];
        for (int i = 0; i < count; i++) {
            renumbered[used[i]] = i;
        }
        int[] newCodes = new int[dictionary.size()];
        for (int row = 0; row < newCodes.length; row++) {
            newCodes[row] = renumbered[codes[row]];
        }
        return new DictionaryColumn(dictionary.entries().take(used, count), newCodes, newCodes.length);
    }

    private static int countVarying(List<Column> operands) {
        int count = 0;
        for (Column operand : operands) {
            count += operand instanceof ConstantColumn ? 0 : 1;
        }
        return count;
    }

    private static List<Column> withConstantRows(List<Column> operands, int rows) {
        List<Column> resized = new ArrayList<>(operands);
        resized.replaceAll(column ->
                column instanceof ConstantColumn constant ? new ConstantColumn(constant.value(), rows) : column);
        return resized;
    }
}
