package dev.pando.query.internal.function.kernel;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ConstantColumn;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.type.DataType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.Types;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;

/** The columns that a kernel gets for one block, which has at least one row. Constants are not expanded. */
public record Operands(List<Column> columns, int rows) {
    public int count() {
        return columns.size();
    }

    /** Returns an operand in whatever form it has. */
    public Column raw(int index) {
        return columns.get(index);
    }

    /** Returns an operand as a flat column with all the rows. */
    public Column flat(int index) {
        return raw(index).flat();
    }

    public boolean isConstant(int index) {
        return raw(index) instanceof ConstantColumn;
    }

    /** Returns a flat column in which the value for a row is at {@code row & mask(index)}. */
    public Column values(int index) {
        return raw(index) instanceof ConstantColumn constant ? constant.value() : flat(index);
    }

    public int mask(int index) {
        return isConstant(index) ? 0 : -1;
    }

    public Longs longs(int index) {
        return new Longs(((LongColumn) values(index)).values(), mask(index));
    }

    /** Returns any numbers as doubles. */
    public Doubles doubles(int index) {
        return new Doubles(Vectors.toDoubles(values(index)), mask(index));
    }

    public Strings strings(int index) {
        return new Strings((BytesColumn) values(index), mask(index));
    }

    public Lists lists(int index) {
        return new Lists((ArrayColumn) values(index), mask(index));
    }

    /** Returns a column of longs that has {@code function} of each row's number. */
    public LongColumn mapRows(DataType type, IntToLongFunction function) {
        long[] results = new long[rows];
        Arrays.setAll(results, function);
        return new LongColumn(type, results);
    }

    public DoubleColumn mapDoubles(DataType type, IntToDoubleFunction function) {
        double[] results = new double[rows];
        Arrays.setAll(results, type == FloatType.FLOAT32 ? row -> (float) function.applyAsDouble(row) : function);
        return new DoubleColumn(type, results);
    }

    public BytesColumn mapStrings(Vectors.RowWriter writer) {
        return Vectors.strings(Types.STRING, rows, writer);
    }
}
