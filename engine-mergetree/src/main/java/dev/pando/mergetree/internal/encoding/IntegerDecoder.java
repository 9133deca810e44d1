package dev.pando.mergetree.internal.encoding;

import dev.pando.core.internal.binary.ByteReader;
import java.util.Arrays;

/** Reads what {@link IntegerEncoder} wrote, on one thread. */
final class IntegerDecoder {
    /** Runs that are shorter on average cost more to fill one by one than to sum up. */
    private static final int LEAST_ROWS_TO_FILL = 32;

    private final Scratch firstList = new Scratch();
    private final Scratch secondList = new Scratch();
    private final Scratch borrowed = new Scratch();

    /** Returns the values in an array that the next call of this method overwrites. */
    long[] borrow(ByteReader in, int count) {
        long[] values = borrowed.atLeast(count);
        read(in, values, count);
        return values;
    }

    /** Reads values that are known to fit an int. It overwrites what was borrowed. */
    void read(ByteReader in, int[] values, int count) {
        int encoding = in.readByte();
        long[] wide = borrowed.atLeast(count);
        if (encoding == IntegerEncoder.PACKED) {
            BitPacking.read(in, values, count, wide);
        } else {
            read(in, encoding, wide, count);
            BitPacking.narrow(wide, values, 0, count);
        }
    }

    void read(ByteReader in, long[] values, int count) {
        read(in, in.readByte(), values, count);
    }

    private void read(ByteReader in, int encoding, long[] values, int count) {
        switch (encoding) {
            case IntegerEncoder.PACKED -> BitPacking.read(in, values, count);
            case IntegerEncoder.DELTA -> readDelta(in, values, count);
            case IntegerEncoder.RUNS -> readRuns(in, values, count);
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

    private void readRuns(ByteReader in, long[] values, int count) {
        int runs = in.readVarInt();
        long[] runValues = readList(in, firstList, runs);
        long[] lengths = readList(in, secondList, runs);
        if (runs > count / LEAST_ROWS_TO_FILL) {
            Arrays.fill(values, 0, count, 0);
            markChanges(runValues, lengths, runs, values);
            sumUp(values, count);
            return;
        }
        for (int run = 0, start = 0; run < runs; run++) {
            int end = start + (int) lengths[run];
            Arrays.fill(values, start, end, runValues[run]);
            start = end;
        }
    }

    /** Puts at the start of each run by how much it differs from the one before. */
    private static void markChanges(long[] runValues, long[] lengths, int runs, long[] changes) {
        long previous = 0;
        for (int run = 0, start = 0; run < runs; run++) {
            changes[start] = runValues[run] - previous;
            previous = runValues[run];
            start += (int) lengths[run];
        }
    }

    private static void sumUp(long[] values, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += values[i];
            values[i] = sum;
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
