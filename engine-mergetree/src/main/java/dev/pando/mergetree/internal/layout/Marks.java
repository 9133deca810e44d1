package dev.pando.mergetree.internal.layout;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.internal.definition.Algorithm;
import dev.pando.layout.PartInput;
import java.util.List;

/** Where each chunk of a data file lies, the checksum of its bytes, and the codecs that the chunks were written with. */
public final class Marks {
    static final Envelope FORMAT = new Envelope("MRKS", 1);

    private final String stem;
    private final long[] starts;
    private final int[] checksums;
    private final List<Algorithm> codecs;

    /** Reads the marks of the files that a {@link ChunkWriter} wrote under {@code stem}. */
    public Marks(PartInput files, String stem, int chunks) {
        String name = marksFile(stem);
        ByteReader in = FORMAT.open(files.readVerified(name), files.describe(name));
        this.stem = stem;
        starts = new long[chunks + 1];
        checksums = new int[chunks];
        for (int chunk = 0; chunk < chunks; chunk++) {
            starts[chunk + 1] = starts[chunk] + in.readVarInt();
            checksums[chunk] = in.readInt();
        }
        codecs = in.remaining() == 0 ? List.of() : in.readList(() -> Algorithm.read(in));
    }

    /** Returns the names of the data file and of the file of marks. */
    public static List<String> filesOf(String stem) {
        return List.of(dataFile(stem), marksFile(stem));
    }

    static String dataFile(String stem) {
        return stem + ".data";
    }

    static String marksFile(String stem) {
        return stem + ".marks";
    }

    public List<Algorithm> codecs() {
        return codecs;
    }

    String stem() {
        return stem;
    }

    /** Returns where a chunk starts, or where the file ends for the chunk after the last. */
    long start(int chunk) {
        return starts[chunk];
    }

    int checksum(int chunk) {
        return checksums[chunk];
    }
}
