package dev.pando.mergetree.internal.layout;

import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.internal.definition.Algorithm;
import dev.pando.layout.PartOutput;
import java.util.List;

/** Writes a data file of chunks that can each be read and verified alone, and the file of their {@link Marks}. */
public final class ChunkWriter {
    private final PartOutput.Sink dataFile;
    private final PartOutput.Sink marksFile;
    private final ByteWriter marks = new ByteWriter();

    public ChunkWriter(PartOutput files, String stem) {
        this.dataFile = files.create(Marks.dataFile(stem));
        this.marksFile = files.create(Marks.marksFile(stem));
    }

    public void add(ByteWriter chunk) {
        add(chunk.array(), 0, chunk.size());
    }

    public void add(byte[] bytes, int offset, int length) {
        marks.writeVarLong(length);
        marks.writeInt(Envelope.checksum(bytes, offset, length));
        dataFile.write(bytes, offset, length);
    }

    /** Writes the marks, with the codecs that a reader of the chunks needs. */
    public void finish(List<Algorithm> codecs) {
        byte[] file = Marks.FORMAT.seal(out -> {
            out.write(marks.array(), 0, marks.size());
            if (!codecs.isEmpty()) {
                out.writeList(codecs, codec -> codec.write(out));
            }
        });
        marksFile.write(file, 0, file.length);
    }
}
