package dev.pando.testkit.internal.real;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.jdk.JdkDisk;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.seam.Registration;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

/** One process's use of real files, which a crash ends between two calls. Files can still be closed then. */
final class RevocableDisk implements Disk {
    /** What a name costs, so that a full disk refuses empty files and directories too. */
    private static final int NAME_BYTES = 64;

    private final Disk plain = new JdkDisk();
    private final Medium medium;
    private final ReadWriteLock lock = new ReentrantReadWriteLock();
    private volatile boolean isRevoked;

    RevocableDisk(Medium medium) {
        this.medium = medium;
    }

    /** Returns when no call is under way. */
    void revoke() {
        lock.writeLock().lock();
        try {
            isRevoked = true;
        } finally {
            lock.writeLock().unlock();
        }
    }

    void requireAlive() {
        if (isRevoked) {
            throw new PandoException(ErrorCode.ABORTED, "The test has killed this node");
        }
    }

    @Override
    public WritableFile create(Path file) {
        return call(() -> {
            medium.take(file, plain.exists(file) ? 0 : NAME_BYTES);
            return new Writing(file, plain.create(file), 0);
        });
    }

    @Override
    public WritableFile append(Path file, long length) {
        return call(() -> new Writing(file, plain.append(file, length), length));
    }

    @Override
    public ReadableFile open(Path file) {
        return call(() -> plain.open(file));
    }

    @Override
    public boolean exists(Path path) {
        return call(() -> plain.exists(path));
    }

    @Override
    public boolean isDirectory(Path path) {
        return call(() -> plain.isDirectory(path));
    }

    @Override
    public List<String> list(Path directory) {
        return call(() -> plain.list(directory));
    }

    @Override
    public void createDirectory(Path directory) {
        run(() -> {
            medium.take(directory, plain.exists(directory) ? 0 : NAME_BYTES);
            plain.createDirectory(directory);
        });
    }

    @Override
    public void rename(Path source, Path target) {
        run(() -> {
            plain.rename(source, target);
            medium.renamed(source, target);
        });
    }

    @Override
    public void link(Path existing, Path newName) {
        run(() -> {
            medium.take(newName, NAME_BYTES);
            plain.link(existing, newName);
        });
    }

    @Override
    public void delete(Path path) {
        run(() -> {
            medium.deleting(path);
            plain.delete(path);
        });
    }

    @Override
    public void syncDirectory(Path directory) {
        run(() -> plain.syncDirectory(directory));
    }

    @Override
    public Optional<Registration> tryLock(Path file) {
        return call(() -> plain.tryLock(file));
    }

    private void run(Runnable action) {
        call(() -> {
            action.run();
            return true;
        });
    }

    private <T> T call(Supplier<T> action) {
        lock.readLock().lock();
        try {
            requireAlive();
            return action.get();
        } finally {
            lock.readLock().unlock();
        }
    }

    private final class Writing implements WritableFile {
        private final Path path;
        private final WritableFile file;
        private final Medium.Tail tail;

        Writing(Path path, WritableFile file, long length) {
            this.path = path;
            this.file = file;
            this.tail = medium.opened(path, length);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            run(() -> {
                medium.take(path, length);
                file.write(bytes, offset, length);
                medium.written(tail, length);
            });
        }

        @Override
        public void sync() {
            run(() -> {
                file.sync();
                medium.synced(tail);
            });
        }

        @Override
        public void close() {
            file.close();
            medium.closed(tail);
        }
    }
}
