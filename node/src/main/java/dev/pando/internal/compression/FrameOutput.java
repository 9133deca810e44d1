package dev.pando.internal.compression;

import dev.pando.query.internal.function.hash.CityHash128;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import net.jpountz.lz4.LZ4Compressor;

/** Writes {@link Frames} of LZ4. */
final class FrameOutput extends OutputStream {
    private static final int FIRST_BYTES = 4 * 1024;
    private static final int MOST_BYTES = 256 * 1024;

    private final OutputStream target;
    private byte[] plain = new byte[FIRST_BYTES];
    private byte[] frame = new byte[0];
    private int held;

    FrameOutput(OutputStream target) {
        this.target = target;
    }

    @Override
    public void write(int value) throws IOException {
        makeRoom();
        plain[held++] = (byte) value;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
            makeRoom();
            int piece = Math.min(length - done, plain.length - held);
            System.arraycopy(bytes, offset + done, plain, held, piece);
            held += piece;
            done += piece;
        }
    }

    @Override
    public void flush() throws IOException {
        emit();
        target.flush();
    }

    @Override
    public void close() throws IOException {
        try (target) {
            emit();
        }
    }

    private void makeRoom() throws IOException {
        if (held == MOST_BYTES) {
            emit();
        } else if (held == plain.length) {
            plain = Arrays.copyOf(plain, 8 * held);
        }
    }

    private void emit() throws IOException {
        if (held == 0) {
            return;
        }
        LZ4Compressor compressor = Frames.LZ4_FACTORY.fastCompressor();
        int room = Frames.DATA_START + compressor.maxCompressedLength(held);
        frame = frame.length < room ? new byte[room] : frame;
        int size = Frames.HEADER_BYTES + compressor.compress(plain, 0, held, frame, Frames.DATA_START);
        Frames.fields(frame)
                .position(Frames.CHECKSUM_BYTES)
                .put(Frames.LZ4)
                .putInt(size)
                .putInt(held);
        CityHash128 checksum = CityHash128.of(frame, Frames.CHECKSUM_BYTES, size);
        Frames.fields(frame).putLong(checksum.low()).putLong(checksum.high());
        held = 0;
        target.write(frame, 0, Frames.CHECKSUM_BYTES + size);
    }
}
