package dev.pando.mergetree.internal.layout;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.layout.PartInput;

/** Reads and verifies chunks on one thread. It fetches several at once when they are short and will be wanted. */
public final class ChunkReader {
    private static final int READ_AHEAD_BYTES = 256 * 1024;

    private final PartInput files;
    private final String file;
    private final Marks marks;
    private byte[] bytes = new byte[0];
    private int from;
    private int to;

    public ChunkReader(PartInput files, Marks marks) {
        this.files = files;
        this.file = Marks.dataFile(marks.stem());
        this.marks = marks;
    }

    /**
     * Returns the bytes of a chunk, which are valid until the next call.
     *
     * @param expectedEnd the chunk before which the caller expects to stop
     */
    public ByteReader read(int chunk, int expectedEnd) {
        if (chunk < from || chunk >= to) {
            fetch(chunk, expectedEnd);
        }
        int offset = (int) (marks.start(chunk) - marks.start(from));
        int length = (int) (marks.start(chunk + 1) - marks.start(chunk));
        if (Envelope.checksum(bytes, offset, length) != marks.checksum(chunk)) {
            throw new PandoException(
                    ErrorCode.CHECKSUM_DOESNT_MATCH,
                    "%s is damaged: chunk %d, of %d bytes at offset %d, does not match its checksum"
                            .formatted(files.describe(file), chunk, length, marks.start(chunk)));
        }
        return new ByteReader(bytes, offset, length);
    }

    private void fetch(int chunk, int expectedEnd) {
        int end = chunk + 1;
        while (end < expectedEnd && marks.start(end + 1) - marks.start(chunk) <= READ_AHEAD_BYTES) {
            end++;
        }
        int length = (int) (marks.start(end) - marks.start(chunk));
        if (bytes.length < length) {
            // With room to spare, so that a slightly longer stretch needs no new array.
            bytes = new byte[length + Math.min(length / 4, READ_AHEAD_BYTES)];
        }
        to = from;
        files.read(file, marks.start(chunk), bytes, length);
        from = chunk;
        to = end;
    }
}
