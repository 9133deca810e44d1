package dev.pando.mergetree.internal.layout.columnar;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Envelope;

/** Where each granule of a column lies in its data file, and the checksum of its bytes. */
final class Marks {
    private static final Envelope FORMAT = new Envelope("MRKS", 1);

    private final long[] starts;
    private final int[] checksums;

    Marks(byte[] file, String source, int granules) {
        ByteReader in = FORMAT.open(file, source);
        starts = new long[granules + 1];
        checksums = new int[granules];
        for (int granule = 0; granule < granules; granule++) {
            starts[granule + 1] = starts[granule] + in.readVarInt();
            checksums[granule] = in.readInt();
        }
    }

    /** Returns where a granule starts, or where the file ends for the granule after the last. */
    long start(int granule) {
        return starts[granule];
    }

    int checksum(int granule) {
        return checksums[granule];
    }

    /** Collects the marks of a column that is being written. */
    static final class Builder {
        private final ByteWriter marks = new ByteWriter();

        void add(byte[] granule, int length) {
            marks.writeVarLong(length);
            marks.writeInt(Envelope.checksum(granule, 0, length));
        }

        byte[] toFile() {
            return FORMAT.seal(out -> out.write(marks.array(), 0, marks.size()));
        }
    }
}
