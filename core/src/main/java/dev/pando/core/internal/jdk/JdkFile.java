package dev.pando.core.internal.jdk;

import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Disk;
import java.io.EOFException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** An open file. It uses no {@code FileChannel}, because an interrupt would close that. */
final class JdkFile implements Disk.WritableFile, Disk.ReadableFile {
    /** The JDK copies each transfer through a native buffer of the same size, so large ones go in pieces. */
    private static final int PIECE_BYTES = 256 * 1024;

    private final Path path;
    private final RandomAccessFile file;

    /**
     * A second descriptor of a file being written. The descriptor's own {@code sync} does not say why it failed, and on
     * macOS it leaves the bytes in the drive's cache. This kind of channel ignores interrupts.
     */
    private @Nullable AsynchronousFileChannel syncer;

    private JdkFile(Path path, String mode) throws IOException {
        this.path = path;
        this.file = new RandomAccessFile(path.toFile(), mode);
    }

    static JdkFile forReading(Path path) throws IOException {
        return new JdkFile(path, "r");
    }

    /** Opens or creates a file, and cuts it to at most {@code length} bytes. */
    static JdkFile forWriting(Path path, long length) throws IOException {
        JdkFile opened = new JdkFile(path, "rw");
        try {
            if (opened.file.length() > length) {
                opened.file.setLength(length);
            }
            opened.file.seek(length);
            opened.syncer = AsynchronousFileChannel.open(path, StandardOpenOption.WRITE);
            return opened;
        } catch (IOException failure) {
            opened.close();
            throw failure;
        }
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        try {
            for (long done = 0; done < length; done += PIECE_BYTES) {
                file.write(bytes, offset + (int) done, (int) Math.min(PIECE_BYTES, length - done));
            }
        } catch (IOException failure) {
            throw DiskErrors.writing("write", path, failure);
        }
    }

    @Override
    public void sync() {
        try {
            requireNonNull(syncer).force(/* metaData= */ true);
        } catch (IOException failure) {
            throw DiskErrors.writing("sync", path, failure);
        }
    }

    @Override
    public long size() {
        try {
            return file.length();
        } catch (IOException failure) {
            throw DiskErrors.reading(path, failure);
        }
    }

    @Override
    public void read(long position, byte[] into, int offset, int length) {
        try {
            file.seek(position);
            for (long done = 0; done < length; done += PIECE_BYTES) {
                file.readFully(into, offset + (int) done, (int) Math.min(PIECE_BYTES, length - done));
            }
        } catch (EOFException end) {
            throw new PandoException(
                    ErrorCode.CANNOT_READ_ALL_DATA,
                    "Cannot read %d bytes at offset %d of %s, which has %d".formatted(length, position, path, size()),
                    end);
        } catch (IOException failure) {
            throw DiskErrors.reading(path, failure);
        }
    }

    @Override
    public void close() {
        try (file) {
            if (syncer != null) {
                syncer.close();
            }
        } catch (IOException failure) {
            throw DiskErrors.writing("close", path, failure);
        }
    }
}
