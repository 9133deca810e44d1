package dev.pando.query.internal.aggregate.sketch;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.CRC32C;

/**
 * Counts distinct values by Wegman's adaptive sampling: it keeps the 32-bit hashes that end in some number of zeros, and
 * asks for one more zero whenever over 65,536 do. The result does not depend on the order of rows or merges.
 */
public final class DistinctSample implements Sketch<DistinctSample> {
    private static final int MOST_HASHES = 1 << 16;
    private static final int MOST_ZEROS = 16;

    /** An open-addressed set, in which 0 is a free slot. */
    private int[] slots = new int[4];

    private boolean hasZero;
    private int size;
    private int zeros;

    @Override
    public void add(long[] values, int from, int to) {
        for (int i = from; i < to; i++) {
            add(values[i]);
        }
    }

    private void add(long value) {
        int hash = (int) value;
        if ((hash & ((1 << zeros) - 1)) == 0 && insert(hash)) {
            if (size > MOST_HASHES) {
                while (size > MOST_HASHES) {
                    rebuild(zeros + 1, slots.length);
                }
            } else if (size > slots.length / 2) {
                rebuild(zeros, 2 * slots.length);
            }
        }
    }

    private boolean insert(int hash) {
        if (hash == 0) {
            size += hasZero ? 0 : 1;
            hasZero = true;
            return true;
        }
        int mask = slots.length - 1;
        // The multiplier depends on the size, or else a merge would fill a smaller table in the order of its slots.
        int slot = (hash * (0x9E37_79B9 + 2 * mask)) >>> Integer.numberOfLeadingZeros(mask);
        for (; slots[slot] != 0; slot = (slot + 1) & mask) {
            if (slots[slot] == hash) {
                return false;
            }
        }
        slots[slot] = hash;
        size++;
        return true;
    }

    private void rebuild(int newZeros, int capacity) {
        int[] old = slots;
        slots = new int[capacity];
        zeros = newZeros;
        size = hasZero ? 1 : 0;
        for (int hash : old) {
            if (hash != 0 && Integer.numberOfTrailingZeros(hash) >= zeros) {
                insert(hash);
            }
        }
    }

    @Override
    public void merge(DistinctSample other) {
        if (other.zeros > zeros) {
            rebuild(other.zeros, slots.length);
        }
        if (other.hasZero) {
            add(0);
        }
        for (int hash : other.slots) {
            if (hash != 0) {
                add(hash);
            }
        }
    }

    /** The digits that sampling loses are filled in, and collisions allowed for, so that the figure is ClickHouse's. */
    public long estimate() {
        if (zeros == 0) {
            return size;
        }
        CRC32C checksum = new CRC32C();
        checksum.update(ByteBuffer.allocate(Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(size)
                .array());
        double hashes = (double) (((long) size << zeros) + (~checksum.getValue() & ((1L << zeros) - 1)));
        return Math.round(0x1p32 * (StrictMath.log(0x1p32) - StrictMath.log(Math.max(1, 0x1p32 - hashes))));
    }

    @Override
    public void write(ByteWriter out) {
        out.writeByte(zeros);
        out.writeVarLong(size);
        if (hasZero) {
            out.writeInt(0);
        }
        Arrays.stream(slots).filter(hash -> hash != 0).sorted().forEach(out::writeInt);
    }

    @Override
    public void read(ByteReader in) {
        zeros = in.readByte();
        if (zeros < 0 || zeros > MOST_ZEROS) {
            throw ByteReader.corrupted("a state of uniq samples by " + zeros + " bits");
        }
        for (int count = in.readVarInt(); count > 0; count--) {
            add(in.readInt());
        }
    }

    @Override
    public long bytes() {
        return 48L + (long) Integer.BYTES * slots.length;
    }
}
