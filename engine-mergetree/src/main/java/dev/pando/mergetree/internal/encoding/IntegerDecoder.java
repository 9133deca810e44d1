package dev.pando.mergetree.internal.encoding;

import dev.pando.core.internal.binary.ByteReader;
import java.util.Arrays;

/** Reads what {@link IntegerEncoder} wrote. */
final class IntegerDecoder {
    private final Scratch firstList = new Scratch();
    private final Scratch secondList = new Scratch();
    private final Scratch borrowed = new Scratch();

    /** Returns the values in a new array. */
    long[] read(ByteReader in, int count) {
        long[] values = new long[count];
        read(in, values, count);
        return values;
    }

    /** Returns the values in an array that the next call of this method overwrites. */
    long[] borrow(ByteReader in, int count) {
        long[] values = borrowed.atLeast(count);
        read(in, values, count);
        return values;
    }

    /** Reads lengths, and returns where each of the things that they measure starts, then where the last ends. */
    int[] readOffsets(ByteReader in, int count) {
        long[] lengths = borrow(in, count);
        int[] offsets = new int[count + 1];
        int end = 0;
        for (int i = 0; i < count; i++) {
            end += (int) lengths[i];
            offsets[i + 1] = end;
        }
        return offsets;
    }

    private void read(ByteReader in, long[] values, int count) {
        int encoding = in.readByte();
        switch (encoding) {
            case IntegerEncoder.PACKED -> BitPacking.read(in, values, count);
            case IntegerEncoder.DELTA -> readDelta(in, values, count);
            case IntegerEncoder.RUNS -> readRuns(in, values);
            case IntegerEncoder.SPARSE -> readSparse(in, values, count);
            case IntegerEncoder.DICTIONARY -> readDictionary(in, values, count);
            default -> throw ByteReader.unknownKind("integer encoding", Integer.toString(encoding));
        }
    }

    private void readDelta(ByteReader in, long[] values, int count) {
        long value = BitPacking.readSigned(in);
        long[] steps = readList(in, firstList, count - 1);
        values[0] = value;
        for (int i = 1; i < count; i++) {
            value += steps[i - 1];
            values[i] = value;
        }
    }

    private void readRuns(ByteReader in, long[] values) {
        int runs = in.readVarInt();
        long[] runValues = readList(in, firstList, runs);
        long[] lengths = readList(in, secondList, runs);
        for (int run = 0, start = 0; run < runs; run++) {
            int end = start + (int) lengths[run];
            Arrays.fill(values, start, end, runValues[run]);
            start = end;
        }
    }

    private void readSparse(ByteReader in, long[] values, int count) {
        Arrays.fill(values, 0, count, BitPacking.readSigned(in));
        int found = in.readVarInt();
        long[] others = readList(in, firstList, found);
        long[] gaps = readList(in, secondList, found);
        for (int i = 0, row = 0; i < found; i++) {
            row += (int) gaps[i];
            values[row] = others[i];
        }
    }

    private void readDictionary(ByteReader in, long[] values, int count) {
        long[] entries = readList(in, firstList, in.readVarInt());
        BitPacking.read(in, values, count);
        for (int i = 0; i < count; i++) {
            values[i] = entries[(int) values[i]];
        }
    }

    private static long[] readList(ByteReader in, Scratch scratch, int count) {
        long[] list = scratch.atLeast(count);
        BitPacking.read(in, list, count);
        return list;
    }
}
