package dev.pando.mergetree.internal.encoding;

import dev.pando.core.internal.binary.ByteWriter;
import java.util.Arrays;
import java.util.List;

/** Writes integers in the encoding that makes them smallest, unless it saves too little to be worth decoding. */
final class IntegerEncoder {
    /** Plain packing. Equal values take no bits at all. */
    static final int PACKED = 0;

    /** The first value, and the difference of each later one from the one before. */
    static final int DELTA = 1;

    /** The value and the length of each run of equal values. */
    static final int RUNS = 2;

    /** The value of most rows, and the places and values of the others. */
    static final int SPARSE = 3;

    /** The distinct values, and the position of each row's value among them. */
    static final int DICTIONARY = 4;

    /** By those numbers. */
    static final List<String> NAMES = List.of("packed", "delta", "runs", "sparse", "dictionary");

    private static final int LEAST_VALUES_TO_CHOOSE = 16;
    private static final int ROWS_TO_POLL = 128;

    /** Narrower values are small already, and a dictionary would cost a look-up for each of them. */
    private static final int LEAST_WIDTH_FOR_DICTIONARY = 17;

    private static final int MOST_VALUES_FOR_DICTIONARY = 1 << 20;

    private final Scratch firstList = new Scratch();
    private final Scratch secondList = new Scratch();
    private int[] slots = new int[0];

    void write(ByteWriter out, long[] values, int count) {
        if (count < LEAST_VALUES_TO_CHOOSE) {
            out.writeByte(PACKED);
            BitPacking.write(out, values, count);
            return;
        }
        Shape shape = Shape.of(values, count);
        int width = BitPacking.width(shape.greatest - shape.least);
        long bitsWithPlace = (long) width + BitPacking.width(count);
        long deltaBits = (long) count * BitPacking.width(shape.greatestStep - shape.leastStep);
        long runBits = shape.runs * bitsWithPlace;
        long common = likelyMajority(values, count);
        // Values that change at nearly every row are not sparse, and need no counting.
        long sparseBits = (shape.runs > count * 3L / 4 ? count : countOthers(values, count, common)) * bitsWithPlace;
        long leastBits = Math.min(deltaBits, Math.min(runBits, sparseBits));
        // Plain packing is the quickest to decode, so another encoding must save a quarter.
        long bitsToBeat = (long) count * width * 3 / 4;

        if (width >= LEAST_WIDTH_FOR_DICTIONARY
                && tryDictionary(out, values, count, width, Math.min(leastBits, bitsToBeat))) {
            return;
        }
        if (leastBits >= bitsToBeat) {
            out.writeByte(PACKED);
            BitPacking.write(out, values, count, shape.least, width);
        } else if (leastBits == sparseBits) {
            writeSparse(out, values, count, common);
        } else if (leastBits == runBits) {
            writeRuns(out, values, count);
        } else {
            writeDelta(out, values, count);
        }
    }

    /** Returns the value of more than half of some evenly spaced rows if there is one, and otherwise any value. */
    private static long likelyMajority(long[] values, int count) {
        long candidate = 0;
        // An odd stride keeps out of step with values that repeat at a power of two.
        for (int i = 0, lead = 0, stride = (count / ROWS_TO_POLL) | 1; i < count; i += stride) {
            candidate = lead == 0 ? values[i] : candidate;
            lead += values[i] == candidate ? 1 : -1;
        }
        return candidate;
    }

    private static int countOthers(long[] values, int count, long common) {
        int others = 0;
        for (int i = 0; i < count; i++) {
            others += isNotZero(values[i] ^ common);
        }
        return others;
    }

    /** Returns 1 or 0 without a branch, which data like this would mispredict. */
    private static int isNotZero(long value) {
        return (int) ((value | -value) >>> 63);
    }

    private void writeDelta(ByteWriter out, long[] values, int count) {
        long[] steps = firstList.atLeast(count);
        for (int i = 1; i < count; i++) {
            steps[i - 1] = values[i] - values[i - 1];
        }
        out.writeByte(DELTA);
        BitPacking.writeSigned(out, values[0]);
        BitPacking.write(out, steps, count - 1);
    }

    private void writeRuns(ByteWriter out, long[] values, int count) {
        long[] runValues = firstList.atLeast(count);
        long[] lengths = secondList.atLeast(count);
        int runs = 0;
        for (int start = 0, end = 1; start < count; end++) {
            if (end == count || values[end] != values[start]) {
                runValues[runs] = values[start];
                lengths[runs++] = (long) end - start;
                start = end;
            }
        }
        out.writeByte(RUNS);
        out.writeVarLong(runs);
        BitPacking.write(out, runValues, runs);
        BitPacking.write(out, lengths, runs);
    }

    private void writeSparse(ByteWriter out, long[] values, int count, long common) {
        long[] others = firstList.atLeast(count);
        long[] gaps = secondList.atLeast(count);
        int found = 0;
        for (int i = 0, previous = 0; i < count; i++) {
            if (values[i] != common) {
                others[found] = values[i];
                gaps[found++] = (long) i - previous;
                previous = i;
            }
        }
        out.writeByte(SPARSE);
        BitPacking.writeSigned(out, common);
        out.writeVarLong(found);
        BitPacking.write(out, others, found);
        BitPacking.write(out, gaps, found);
    }

    /** Writes a dictionary and returns true, or gives up as soon as it would take {@code bitsToBeat}. */
    private boolean tryDictionary(ByteWriter out, long[] values, int count, int width, long bitsToBeat) {
        if (count > MOST_VALUES_FOR_DICTIONARY) {
            return false;
        }
        int slotCount = Integer.highestOneBit(count) * 4;
        if (slots.length < slotCount) {
            slots = new int[slotCount];
        }
        Arrays.fill(slots, 0, slotCount, 0);
        int shift = Long.numberOfLeadingZeros(slotCount - 1);
        long[] entries = firstList.atLeast(count);
        long[] codes = secondList.atLeast(count);
        int distinct = 0;
        for (int i = 0; i < count; i++) {
            long value = values[i];
            int slot = (int) (((value ^ value >>> 32) * 0x9E3779B97F4A7C15L) >>> shift);
            while (slots[slot] != 0 && entries[slots[slot] - 1] != value) {
                slot = (slot + 1) & (slotCount - 1);
            }
            if (slots[slot] == 0) {
                if ((distinct + 1L) * width + (long) count * BitPacking.width(distinct) >= bitsToBeat) {
                    return false;
                }
                entries[distinct++] = value;
                slots[slot] = distinct;
            }
            codes[i] = slots[slot] - 1L;
        }
        out.writeByte(DICTIONARY);
        out.writeVarLong(distinct);
        BitPacking.write(out, entries, distinct);
        BitPacking.write(out, codes, count, 0, BitPacking.width(distinct - 1));
        return true;
    }

    /** What one pass tells about the values. */
    private record Shape(long least, long greatest, long leastStep, long greatestStep, int runs) {
        static Shape of(long[] values, int count) {
            long least = values[0];
            long greatest = least;
            long leastStep = Long.MAX_VALUE;
            long greatestStep = Long.MIN_VALUE;
            int runs = 1;
            for (int i = 1; i < count; i++) {
                long value = values[i];
                long step = value - values[i - 1];
                least = Math.min(least, value);
                greatest = Math.max(greatest, value);
                leastStep = Math.min(leastStep, step);
                greatestStep = Math.max(greatestStep, step);
                runs += isNotZero(step);
            }
            return new Shape(least, greatest, leastStep, greatestStep, runs);
        }
    }
}
