package dev.pando.core.internal.file;

import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.seam.Seams;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A file that only takes up room, so that a drop can still be recorded on a full disk. Its bytes are never read. Any
 * thread may use it.
 */
public final class DiskReserve {
    private static final Logger LOG = LoggerFactory.getLogger(DiskReserve.class);

    /** Giving up less than a block of the file system frees nothing. */
    private static final int BLOCK_BYTES = 4096;

    private final Disk disk;
    private final Path path;
    private final Monitor monitor;

    /** How long the file is known to be, at least. */
    private volatile long heldBytes;

    private volatile long wantedBytes;

    /** Takes over the reserve of a directory. It touches no file until it is filled. */
    public DiskReserve(Seams seams, Path directory, long bytes) {
        this.disk = seams.disk();
        this.path = directory.resolve("reserve");
        this.monitor = seams.scheduler().newMonitor();
        this.wantedBytes = bytes;
    }

    /** Raises the size that the reserve is filled to, if it is less. */
    public void growTo(long bytes) {
        monitor.run(() -> wantedBytes = Math.max(wantedBytes, bytes));
    }

    /** Makes the reserve whole, or fails with NOT_ENOUGH_SPACE. Whatever takes room for good calls this first. */
    public void fill() {
        if (heldBytes < wantedBytes) {
            monitor.run(this::extend);
        }
    }

    /** Takes as much of the reserve as there is room for. */
    public void fillIfPossible() {
        try {
            fill();
        } catch (PandoException e) {
            LOG.warn("Cannot keep room for drops: {}", e.getMessage());
        }
    }

    /** Runs a write that does nothing if it fails, and runs it again on the reserve's room while the disk is full. */
    public <T> T spendOn(Supplier<T> write) {
        while (true) {
            try {
                return write.get();
            } catch (PandoException e) {
                if (e.code() != ErrorCode.NOT_ENOUGH_SPACE || !monitor.call(this::giveUpHalf)) {
                    throw e;
                }
            }
        }
    }

    /** Keeps the other half, since another writer may take the room first. Returns false if nothing is left. */
    private boolean giveUpHalf() {
        long size = sizeOnDisk();
        if (size > 0) {
            heldBytes = 0;
            try (Disk.WritableFile file = disk.append(path, size / 2 / BLOCK_BYTES * BLOCK_BYTES)) {
                file.sync();
            }
        }
        return size > 0;
    }

    private void extend() {
        long size = sizeOnDisk();
        if (size < wantedBytes) {
            byte[] filler = incompressible(size, Math.toIntExact(wantedBytes - size));
            try (Disk.WritableFile file = size == 0 ? disk.create(path) : disk.append(path, size)) {
                file.write(filler, 0, filler.length);
                file.sync();
            }
            disk.syncDirectory(requireNonNull(path.getParent()));
        }
        heldBytes = wantedBytes;
    }

    private long sizeOnDisk() {
        if (!disk.exists(path)) {
            return 0;
        }
        try (Disk.ReadableFile file = disk.open(path)) {
            return file.size();
        }
    }

    /** A file system that compresses would store zeroes in no room at all. */
    private static byte[] incompressible(long seed, int length) {
        byte[] bytes = new byte[length];
        long state = seed;
        for (int i = 0; i < length; i++) {
            state = state * 6_364_136_223_846_793_005L + 1;
            bytes[i] = (byte) (state >>> 56);
        }
        return bytes;
    }
}
