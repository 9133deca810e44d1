package dev.pando.testkit.internal.seam.disk;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** A file's bytes, and how many of them are on the medium. */
final class StoredFile implements Inode {
    private static final int SECTOR_BYTES = 512;

    /** The names and open handles of the file. It takes up room while there is one. */
    int references;

    private byte[] bytes = new byte[0];
    private int size;
    private int syncedSize;
    /** What the medium still holds if synced bytes were cut off, since cutting needs a sync too. */
    private byte @Nullable [] beforeTruncation;

    int size() {
        return size;
    }

    void read(int position, byte[] into, int offset, int length) {
        System.arraycopy(bytes, position, into, offset, length);
    }

    void append(byte[] from, int offset, int length) {
        if (size + length > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(size + length, 2 * bytes.length));
        }
        System.arraycopy(from, offset, bytes, size, length);
        size += length;
    }

    void truncate(int length) {
        if (length < syncedSize) {
            if (beforeTruncation == null) {
                beforeTruncation = Arrays.copyOf(bytes, syncedSize);
            }
            syncedSize = length;
        }
        size = length;
    }

    void sync() {
        syncedSize = size;
        beforeTruncation = null;
    }

    /** Puts other contents on the medium. */
    void overwrite(byte[] contents) {
        bytes = contents.clone();
        size = contents.length;
        sync();
    }

    /** Keeps the synced bytes, and keeps, loses, tears or zeroes the others. */
    void losePower(SplittableRandom random) {
        if (beforeTruncation != null && random.nextBoolean()) {
            overwrite(beforeTruncation);
        } else if (size > syncedSize) {
            switch (random.nextInt(5)) {
                case 0 -> size = syncedSize;
                case 1 -> size = random.nextInt(syncedSize, size);
                case 2 -> Arrays.fill(bytes, syncedSize, size, (byte) 0);
                case 3 -> zeroSomeSectors(random);
                default -> {}
            }
        }
        sync();
    }

    private void zeroSomeSectors(SplittableRandom random) {
        for (int start = syncedSize - syncedSize % SECTOR_BYTES; start < size; start += SECTOR_BYTES) {
            if (random.nextBoolean()) {
                Arrays.fill(bytes, Math.max(start, syncedSize), Math.min(start + SECTOR_BYTES, size), (byte) 0);
            }
        }
    }
}
