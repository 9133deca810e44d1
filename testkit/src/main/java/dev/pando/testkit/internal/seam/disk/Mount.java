package dev.pando.testkit.internal.seam.disk;

import dev.pando.core.ErrorCode;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.seam.Registration;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** One process's access to a {@link SimulatedDisk}, whose lock it takes for each call. */
final class Mount implements Disk {
    private final SimulatedDisk disk;
    private final FileTree tree;
    private final Set<StoredFile> locked;
    private final BiConsumer<String, Path> observer;
    private final List<OpenFile> openFiles = new ArrayList<>();
    private boolean revoked;

    Mount(SimulatedDisk disk, FileTree tree, Set<StoredFile> locked, BiConsumer<String, Path> observer) {
        this.disk = disk;
        this.tree = tree;
        this.locked = locked;
        this.observer = observer;
    }

    void revoke() {
        List.copyOf(openFiles).forEach(OpenFile::close);
        revoked = true;
    }

    @Override
    public WritableFile create(Path path) {
        return changing("create", path, () -> {
            StoredFile file = tree.fileOrNew(path);
            tree.truncate(file, 0);
            return new OpenFile(path, file);
        });
    }

    @Override
    public WritableFile append(Path path, long length) {
        return changing("append to", path, () -> {
            StoredFile file = tree.file("append to", path);
            requireBytes("append to", path, file, length);
            tree.truncate(file, (int) length);
            return new OpenFile(path, file);
        });
    }

    @Override
    public ReadableFile open(Path path) {
        observer.accept("open", path);
        synchronized (disk) {
            requireMounted("open", path);
            return new OpenFile(path, tree.file("open", path));
        }
    }

    @Override
    public boolean exists(Path path) {
        return reading("find", path, () -> tree.find(path) != null);
    }

    @Override
    public boolean isDirectory(Path path) {
        return reading("find", path, () -> tree.find(path) instanceof StoredDirectory);
    }

    @Override
    public List<String> list(Path path) {
        return reading("list", path, () -> {
            Inode inode = tree.find(path);
            if (inode instanceof StoredFile) {
                throw FileTree.failure(ErrorCode.CANNOT_OPEN_FILE, "list", path, "it is not a directory");
            }
            return inode instanceof StoredDirectory directory ? List.copyOf(directory.entries.keySet()) : List.of();
        });
    }

    @Override
    public void createDirectory(Path path) {
        change("create", path, () -> {
            if (!(tree.find(path) instanceof StoredDirectory)) {
                tree.add("create", path, new StoredDirectory());
            }
        });
    }

    @Override
    public void rename(Path source, Path target) {
        change("rename", source, () -> tree.rename(source, target));
    }

    @Override
    public void link(Path existing, Path newName) {
        change("link", existing, () -> tree.add("link", newName, tree.file("link", existing)));
    }

    @Override
    public void delete(Path path) {
        change("delete", path, () -> tree.delete(path));
    }

    @Override
    public void syncDirectory(Path directory) {
        sync(directory, () -> tree.syncDirectory(directory));
    }

    @Override
    public Optional<Registration> tryLock(Path path) {
        return changing("lock", path, () -> {
            StoredFile file = tree.fileOrNew(path);
            return locked.add(file) ? Optional.of(new Lock(file)) : Optional.empty();
        });
    }

    private void sync(Path path, Runnable sync) {
        change("sync", path, () -> {
            if (!disk.isLying()) {
                sync.run();
            }
        });
    }

    private void change(String action, Path path, Runnable change) {
        changing(action, path, () -> {
            change.run();
            return true;
        });
    }

    private <T> T changing(String action, Path path, Supplier<T> change) {
        return reading(action, path, () -> {
            disk.countOperation();
            requireMounted(action, path);
            return change.get();
        });
    }

    private <T> T reading(String action, Path path, Supplier<T> call) {
        observer.accept(action, path);
        synchronized (disk) {
            requireMounted(action, path);
            return call.get();
        }
    }

    private void requireMounted(String action, Path path) {
        if (revoked) {
            throw FileTree.failure(ErrorCode.ABORTED, action, path, "the simulated process has ended");
        }
    }

    private static void requireBytes(String action, Path path, StoredFile file, long count) {
        if (file.size() < count) {
            String cause = "it has %d bytes, and %d are needed".formatted(file.size(), count);
            throw FileTree.failure(ErrorCode.CANNOT_READ_ALL_DATA, action, path, cause);
        }
    }

    private final class Lock implements Registration {
        private final StoredFile file;
        private boolean released;

        Lock(StoredFile file) {
            this.file = file;
        }

        @Override
        public void close() {
            synchronized (disk) {
                if (!released && !revoked) {
                    locked.remove(file);
                }
                released = true;
            }
        }
    }

    private final class OpenFile implements WritableFile, ReadableFile {
        private final Path path;
        private final StoredFile file;
        private boolean isClosed;

        OpenFile(Path path, StoredFile file) {
            this.path = path;
            this.file = file;
            tree.retain(file);
            openFiles.add(this);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            change("write", path, () -> tree.write(path, whileOpen(), bytes, offset, length));
        }

        @Override
        public void sync() {
            Mount.this.sync(path, () -> whileOpen().sync());
        }

        @Override
        public long size() {
            synchronized (disk) {
                requireMounted("measure", path);
                return whileOpen().size();
            }
        }

        @Override
        public void read(long position, byte[] into, int offset, int length) {
            synchronized (disk) {
                requireMounted("read", path);
                requireBytes("read", path, whileOpen(), position + length);
                file.read((int) position, into, offset, length);
            }
        }

        @Override
        public void close() {
            synchronized (disk) {
                if (openFiles.remove(this)) {
                    isClosed = true;
                    tree.release(file);
                }
            }
        }

        private StoredFile whileOpen() {
            if (isClosed) {
                throw FileTree.failure(ErrorCode.LOGICAL_ERROR, "use", path, "it was closed");
            }
            return file;
        }
    }
}
