package dev.pando.query.internal.function.text;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.type.DataType;
import dev.pando.core.type.EnumType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Limits;
import dev.pando.query.internal.function.kernel.Operands;
import dev.pando.query.internal.function.kernel.Strings;
import dev.pando.query.internal.function.kernel.Vectors;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The shapes that string functions share. */
final class Texts {

    private Texts() {}

    /** Writes what a function makes of one string. */
    interface Transform {
        void write(byte[] text, int from, int to, ByteWriter out);
    }

    /** Computes a number, or a {@linkplain #range range}, from one string. */
    interface Measure {
        long of(byte[] text, int from, int to);
    }

    /** Appends the pieces of one string. */
    interface Splitter {
        void split(byte[] text, int from, int to, StringsWriter pieces);
    }

    /** Appends the pieces of one row. */
    interface RowSplitter {
        void split(int row, StringsWriter pieces);
    }

    /** Packs two positions into a long, so that finding a part of a string allocates nothing. */
    static long range(int start, int end) {
        return ((long) start << Integer.SIZE) | end;
    }

    static int start(long range) {
        return (int) (range >>> Integer.SIZE);
    }

    static int end(long range) {
        return (int) range;
    }

    /** Returns a binding that keeps one range of the first argument. */
    static Binding slice(Arguments arguments, Measure range) {
        arguments.requireString(0);
        return Binding.total(Types.STRING, operands -> {
            Strings texts = operands.strings(0);
            return gather(texts.bytes(), measureRows(texts, operands.rows(), range));
        });
    }

    /** Returns a column that has a range of some bytes for each row. */
    static BytesColumn gather(byte[] text, long[] ranges) {
        long total = 0;
        for (long range : ranges) {
            total += end(range) - start(range);
        }
        Limits.checkBytes(total);
        StringsWriter out = new StringsWriter(ranges.length, total);
        for (long range : ranges) {
            out.append(text, start(range), end(range) - start(range));
        }
        return out.build(Types.STRING);
    }

    /** Returns a column that has an array of strings for each row. */
    static ArrayColumn pieces(int rows, long expectedBytes, RowSplitter splitter) {
        StringsWriter pieces = new StringsWriter(rows, expectedBytes);
        int[] offsets = new int[rows + 1];
        for (int row = 0; row < rows; row++) {
            splitter.split(row, pieces);
            offsets[row + 1] = pieces.size();
        }
        return new ArrayColumn(Types.array(Types.STRING), pieces.build(Types.STRING), offsets, rows);
    }

    /** Returns the bytes in all the rows of an operand. */
    static long size(Operands operands, int index) {
        Strings texts = operands.strings(index);
        return operands.isConstant(index) ? (long) texts.length(0) * operands.rows() : texts.end(operands.rows() - 1);
    }

    static Binding measure(Arguments arguments, DataType type, Measure measure) {
        arguments.requireString(0);
        return Binding.total(
                type, operands -> new LongColumn(type, measureRows(operands.strings(0), operands.rows(), measure)));
    }

    private static long[] measureRows(Strings texts, int rows, Measure measure) {
        long[] results = new long[rows];
        for (int row = 0; row < rows; row++) {
            results[row] = measure.of(texts.bytes(), texts.start(row), texts.end(row));
        }
        return results;
    }

    /** Returns a binding that maps one argument to an array of strings. */
    static Binding split(Arguments arguments, int index, Splitter splitter) {
        arguments.requireString(index);
        return Binding.fallible(Types.array(Types.STRING), operands -> {
            Strings texts = operands.strings(index);
            return pieces(
                    operands.rows(),
                    size(operands, index),
                    (row, pieces) -> splitter.split(texts.bytes(), texts.start(row), texts.end(row), pieces));
        });
    }

    /** Returns a binding that maps the first argument, a string, to a String. */
    static Binding transform(Arguments arguments, Transform transform) {
        arguments.requireString(0);
        return transformTo(Types.STRING, transform);
    }

    static Binding transformTo(DataType type, Transform transform) {
        return Binding.total(type, operands -> {
            Strings texts = operands.strings(0);
            return Vectors.strings(
                    type,
                    operands.rows(),
                    size(operands, 0),
                    (row, out) -> transform.write(texts.bytes(), texts.start(row), texts.end(row), out));
        });
    }

    /** Turns the first argument into a String if it is an enum, which searches treat as its name. */
    static @Nullable Expression enumAsName(Arguments arguments) {
        if (!(arguments.type(0) instanceof EnumType)) {
            return null;
        }
        List<Expression> converted = new ArrayList<>(arguments.all());
        converted.set(0, arguments.call("toString", arguments.get(0)));
        return arguments.resolver().call(arguments.name(), converted);
    }
}
