package dev.pando.query.internal.function.text;

import dev.pando.core.column.BytesColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.type.DataType;
import dev.pando.core.type.EnumType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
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
        void split(byte[] text, int from, int to, BytesColumn.Builder pieces);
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
        return transform(arguments, (text, from, to, out) -> {
            long found = range.of(text, from, to);
            out.write(text, start(found), end(found) - start(found));
        });
    }

    static Binding measure(Arguments arguments, DataType type, Measure measure) {
        arguments.requireString(0);
        return Binding.total(type, operands -> {
            Strings texts = operands.strings(0);
            return operands.mapRows(type, row -> measure.of(texts.bytes(), texts.start(row), texts.end(row)));
        });
    }

    /** Returns a binding that maps one argument to an array of strings. */
    static Binding split(Arguments arguments, int index, Splitter splitter) {
        arguments.requireString(index);
        DataType type = Types.array(Types.STRING);
        return Binding.fallible(type, operands -> {
            Strings texts = operands.strings(index);
            return Vectors.arrays(
                    type,
                    operands.rows(),
                    (row, pieces) -> splitter.split(
                            texts.bytes(), texts.start(row), texts.end(row), (BytesColumn.Builder) pieces));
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
