package dev.pando.mergetree.internal.encoding;

import dev.pando.core.column.Column;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.WideColumn;
import dev.pando.core.type.DataType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.Representation;
import dev.pando.mergetree.internal.codec.Words;

/** Numbers as codecs take them: end to end and little-endian, each in the width of its type. */
final class PlainNumbers {
    private PlainNumbers() {}

    static boolean holds(DataType type) {
        return switch (type.representation()) {
            case LONG, DOUBLE, WIDE -> true;
            case BYTES, NULLABLE, ARRAY, TUPLE -> false;
        };
    }

    static byte[] toBytes(Column column) {
        int rows = column.size();
        if (column instanceof WideColumn wide) {
            long[] halves = new long[2 * rows];
            for (int row = 0; row < rows; row++) {
                halves[2 * row] = wide.lows()[row];
                halves[2 * row + 1] = wide.highs()[row];
            }
            return Words.write(halves, halves.length, Long.BYTES);
        }
        long[] words;
        if (column instanceof DoubleColumn doubles) {
            words = new long[rows];
            FloatEncoding.toBits(doubles, words);
        } else {
            words = ((LongColumn) column).values();
        }
        return Words.write(words, rows, Words.widthOf(column.type()));
    }

    static Column fromBytes(byte[] bytes, DataType type, int rows) {
        long[] words = Words.read(bytes, Math.min(Long.BYTES, Words.widthOf(type)), Words.isSigned(type));
        if (type.representation() == Representation.WIDE) {
            long[] highs = new long[rows];
            long[] lows = new long[rows];
            for (int row = 0; row < rows; row++) {
                lows[row] = words[2 * row];
                highs[row] = words[2 * row + 1];
            }
            return new WideColumn(type, highs, lows, rows);
        }
        return type instanceof FloatType
                ? FloatEncoding.toFloats(type, FloatEncoding.BITS, words, rows, new double[rows])
                : new LongColumn(type, words, rows);
    }
}
