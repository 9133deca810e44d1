package dev.pando.testkit.internal.seam.disk;

import dev.pando.core.internal.seam.Disk;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/**
 * One machine's disk, in memory. It starts with an empty root directory, and any thread may use it.
 *
 * <p>A process uses it through a {@link #mount}. A {@link #crash} or a {@link #cutPower power cut} revokes the mounts
 * there are: their calls fail with ABORTED from then on, so that no {@code finally} block tidies the disk. The next
 * process takes a new mount.
 */
public final class SimulatedDisk {
    private final SplittableRandom random;
    private final FileTree tree = new FileTree();
    private final Set<StoredFile> locked = new HashSet<>();
    private final List<Mount> mounts = new ArrayList<>();
    private long operations;
    private long faultAt = -1;
    private Runnable fault = () -> {};
    private boolean lying;

    /** The seed decides what power cuts lose. */
    public SimulatedDisk(long seed) {
        random = new SplittableRandom(seed);
    }

    public Disk mount() {
        return mount((action, path) -> {});
    }

    /** Returns a mount that tells {@code observer} of each call before making it, under no lock, but for reads of an open file. */
    public synchronized Disk mount(BiConsumer<String, Path> observer) {
        Mount mount = new Mount(this, tree, locked, observer);
        mounts.add(mount);
        return mount;
    }

    /** Ends the processes as {@code kill -9} does: all that they wrote stays, and what was not synced still is not. */
    public synchronized void crash() {
        mounts.forEach(Mount::revoke);
        mounts.clear();
        locked.clear();
        faultAt = -1;
    }

    /**
     * Ends the processes, and decides the fate of all that was not synced. A file's last bytes are kept, lost, torn or
     * zeroed, and each create, rename, link and delete is kept or undone.
     */
    public synchronized void cutPower() {
        crash();
        tree.losePower(random);
    }

    /** Returns how many calls that change the disk or sync it were made so far. */
    synchronized long operations() {
        return operations;
    }

    /**
     * Lets {@code count} more {@link #operations} pass, and runs {@code fault}, such as {@link #cutPower}, just before
     * the next. It must not wait. It replaces a fault that has not struck yet, and a crash calls it off.
     */
    public synchronized void afterOperations(long count, Runnable fault) {
        this.faultAt = operations + count;
        this.fault = fault;
    }

    /** Returns the room taken by files, each counted once, and by names. */
    public synchronized long usedBytes() {
        return tree.usedBytes();
    }

    /** Makes a call fail with NOT_ENOUGH_SPACE if it would take {@link #usedBytes} past {@code bytes}. */
    public synchronized void setCapacity(long bytes) {
        tree.setCapacity(bytes);
    }

    /** Sets whether a sync returns without having done anything. No program survives that; it tests the checkers. */
    public synchronized void lieAboutSyncing(boolean lying) {
        this.lying = lying;
    }

    /** Returns the files at or under a path, in ascending order. */
    public synchronized List<Path> files(Path path) {
        List<Path> files = new ArrayList<>();
        tree.forEachFile(path, files::add);
        return files;
    }

    public synchronized byte[] contents(Path path) {
        StoredFile file = tree.file("read", path);
        byte[] contents = new byte[file.size()];
        file.read(0, contents, 0, contents.length);
        return contents;
    }

    /** Changes a file's bytes on the medium, under all of its names. */
    public synchronized void corrupt(Path path, UnaryOperator<byte[]> damage) {
        tree.overwrite(tree.file("corrupt", path), damage.apply(contents(path)));
    }

    /** Flips one bit, which the seed picks, of a file that is not empty. */
    public synchronized void flipBit(Path path) {
        corrupt(path, bytes -> {
            bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(Byte.SIZE));
            return bytes;
        });
    }

    synchronized void countOperation() {
        if (operations++ == faultAt) {
            fault.run();
        }
    }

    synchronized boolean isLying() {
        return lying;
    }
}
