package dev.pando.query.internal.format;

import dev.pando.core.internal.seam.Disk;
import java.io.EOFException;
import java.io.InputStream;

/** The bytes of an open file. A format that starts from a file's end may read them in any order. */
public final class FileInput extends InputStream {
    private final Disk.ReadableFile file;
    private final long size;
    private long position;

    /** Takes a file, which it closes. */
    public FileInput(Disk.ReadableFile file) {
        this.file = file;
        this.size = file.size();
    }

    public long size() {
        return size;
    }

    public long position() {
        return position;
    }

    public void seek(long newPosition) throws EOFException {
        if (newPosition < 0 || newPosition > size) {
            throw new EOFException("The file has %d bytes, and none at %d".formatted(size, newPosition));
        }
        position = newPosition;
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
        int count = Math.min(length, available());
        file.read(position, into, offset, count);
        position += count;
        return count == 0 && length > 0 ? -1 : count;
    }

    @Override
    public int available() {
        return (int) Math.min(Integer.MAX_VALUE, size - position);
    }

    @Override
    public void close() {
        file.close();
    }
}
