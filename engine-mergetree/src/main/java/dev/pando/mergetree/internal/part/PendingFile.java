package dev.pando.mergetree.internal.part;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.seam.Disk;
import dev.pando.layout.PartOutput;
import java.nio.file.Path;

/**
 * A file being written. It stays in memory while it is short enough to be embedded. After that it is opened for each
 * write, so that a table of a thousand columns needs no thousand descriptors.
 */
final class PendingFile implements PartOutput.Sink {
    private final Disk disk;
    private final Path path;
    private final boolean isVisible;
    private final Hash128.Digest digest = new Hash128.Digest();
    private final ByteWriter buffer = new ByteWriter();
    private long bytesOnDisk;

    PendingFile(Disk disk, Path path, boolean isVisible) {
        this.isVisible = isVisible;
        this.disk = disk;
        this.path = path;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        digest.add(bytes, offset, length);
        if ((long) buffer.size() + length <= FileEntry.MOST_EMBEDDED_BYTES) {
            buffer.write(bytes, offset, length);
            return;
        }
        try (Disk.WritableFile file = flush()) {
            file.write(bytes, offset, length);
            bytesOnDisk += length;
        }
    }

    Path path() {
        return path;
    }

    long size() {
        return bytesOnDisk + buffer.size();
    }

    /** Reads a stretch of what was written so far. */
    void read(long position, byte[] into, int length) {
        int fromDisk = (int) Math.max(0, Math.min(length, bytesOnDisk - position));
        if (fromDisk > 0) {
            try (Disk.ReadableFile file = disk.open(path)) {
                file.read(position, into, 0, fromDisk);
            }
        }
        if (fromDisk < length) {
            System.arraycopy(
                    buffer.array(), (int) (position + fromDisk - bytesOnDisk), into, fromDisk, length - fromDisk);
        }
    }

    /** Returns all that was written so far. */
    byte[] readVerified() {
        byte[] bytes = new byte[Math.toIntExact(size())];
        read(0, bytes, bytes.length);
        if (!Hash128.of(bytes).equals(digest.finish())) {
            throw new PandoException(
                    ErrorCode.CHECKSUM_DOESNT_MATCH, path + " is damaged: it does not hold what was just written");
        }
        return bytes;
    }

    /** Syncs the file, unless it is to be embedded. */
    FileEntry finish() {
        FileEntry entry = new FileEntry(
                path.getFileName().toString(),
                size(),
                digest.finish(),
                !isVisible && size() <= FileEntry.MOST_EMBEDDED_BYTES);
        if (!entry.isEmbedded()) {
            try (Disk.WritableFile file = flush()) {
                file.sync();
            }
        }
        return entry;
    }

    /** Writes the file's bytes if it is to be embedded, and otherwise nothing. */
    void embedIn(ByteWriter partFile) {
        partFile.write(buffer.array(), 0, buffer.size());
    }

    private Disk.WritableFile flush() {
        Disk.WritableFile file = bytesOnDisk == 0 ? disk.create(path) : disk.append(path, bytesOnDisk);
        try {
            file.write(buffer.array(), 0, buffer.size());
        } catch (PandoException e) {
            file.close();
            throw e;
        }
        bytesOnDisk += buffer.size();
        buffer.truncate(0);
        return file;
    }
}
