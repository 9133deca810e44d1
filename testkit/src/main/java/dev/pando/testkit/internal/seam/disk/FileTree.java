package dev.pando.testkit.internal.seam.disk;

import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The names on a disk, and the room that they and their files take. Callers hold the disk's lock. */
final class FileTree {
    /** What a name costs, so that a full disk refuses empty files and directories too. */
    private static final int NAME_BYTES = 64;

    private final StoredDirectory root = new StoredDirectory();
    private final UnsyncedNames unsynced = new UnsyncedNames();
    /** What was found since a name was last taken away. Most calls open a file that was opened a moment ago. */
    private Map<Path, Inode> found = new HashMap<>();

    private long capacityBytes = Long.MAX_VALUE;
    private long usedBytes;

    long usedBytes() {
        return usedBytes;
    }

    void setCapacity(long bytes) {
        capacityBytes = bytes;
    }

    @Nullable
    Inode find(Path path) {
        Inode inode = found.get(path);
        if (inode == null) {
            inode = walk(path);
            if (inode != null) {
                found.put(path, inode);
            }
        }
        return inode;
    }

    private @Nullable Inode walk(Path path) {
        Inode inode = root;
        // Splitting the text takes a fraction of the time that making a path of each name does.
        String text = path.toAbsolutePath().toString();
        char separator = path.getFileSystem().getSeparator().charAt(0);
        if (text.contains(separator + ".")) {
            text = path.toAbsolutePath().normalize().toString();
        }
        for (int start = text.indexOf(separator) + 1, end; start < text.length(); start = end + 1) {
            if (!(inode instanceof StoredDirectory directory)) {
                return null;
            }
            end = text.indexOf(separator, start);
            end = end < 0 ? text.length() : end;
            inode = directory.entries.get(text.substring(start, end));
        }
        return inode;
    }

    StoredFile file(String action, Path path) {
        if (existing(action, path) instanceof StoredFile file) {
            return file;
        }
        throw failure(ErrorCode.CANNOT_OPEN_FILE, action, path, "it is a directory");
    }

    /** Returns the file at a path, which is made empty if there is none. */
    StoredFile fileOrNew(Path path) {
        if (find(path) == null) {
            add("create", path, new StoredFile());
        }
        return file("create", path);
    }

    /** Gives a new name to a file or a directory. */
    void add(String action, Path path, Inode inode) {
        Slot slot = slot(action, path);
        if (slot.inode() != null) {
            throw failure(ErrorCode.CANNOT_OPEN_FILE, action, path, "it exists");
        }
        if (capacityBytes - usedBytes < NAME_BYTES) {
            throw full(action, path);
        }
        slot.directory().entries.put(slot.name(), inode);
        named(inode);
        unsynced.add(inode, null, slot);
    }

    void rename(Path source, Path target) {
        Inode inode = existing("rename", source);
        Slot from = slot("rename", source);
        Slot to = slot("rename to", target);
        Inode replaced = to.inode();
        if (replaced == inode) {
            return;
        }
        if (replaced != null) {
            boolean replaceable = replaced instanceof StoredDirectory directory
                    ? inode instanceof StoredDirectory && directory.entries.isEmpty()
                    : inode instanceof StoredFile;
            if (!replaceable) {
                throw failure(ErrorCode.CANNOT_OPEN_FILE, "rename", source, target + " is in the way");
            }
            unnamed(replaced);
        }
        found = new HashMap<>();
        from.directory().entries.remove(from.name());
        to.directory().entries.put(to.name(), inode);
        unsynced.add(inode, from, to);
    }

    void delete(Path path) {
        if (find(path) != null) {
            delete(slot("delete", path));
            found = new HashMap<>();
        }
    }

    private void delete(Slot slot) {
        Inode inode = requireNonNull(slot.directory().entries.remove(slot.name()));
        if (inode instanceof StoredDirectory directory) {
            List.copyOf(directory.entries.keySet()).forEach(name -> delete(new Slot(directory, name)));
        }
        unnamed(inode);
        unsynced.add(inode, slot, null);
    }

    void syncDirectory(Path path) {
        if (existing("sync", path) instanceof StoredDirectory directory) {
            unsynced.sync(directory);
        }
    }

    /** Writes as much as there is room for, and fails if that is not all. */
    void write(Path path, StoredFile file, byte[] bytes, int offset, int length) {
        int fitting = (int) Math.max(0, Math.min(length, capacityBytes - usedBytes));
        file.append(bytes, offset, fitting);
        usedBytes += fitting;
        if (fitting < length) {
            throw full("write", path);
        }
    }

    void truncate(StoredFile file, int length) {
        usedBytes -= file.size() - length;
        file.truncate(length);
    }

    void overwrite(StoredFile file, byte[] contents) {
        usedBytes += contents.length - file.size();
        file.overwrite(contents);
    }

    void retain(StoredFile file) {
        if (file.references++ == 0) {
            usedBytes += file.size();
        }
    }

    void release(StoredFile file) {
        if (--file.references == 0) {
            usedBytes -= file.size();
        }
    }

    /** Goes back to what is on the medium, where some of the unsynced changes have arrived too. */
    void losePower(SplittableRandom random) {
        found = new HashMap<>();
        unsynced.losePower(random);
        revert(root, random);
        usedBytes = 0;
        visit(root.entries.values(), this::named);
    }

    /** Visits the paths of the files at or under a path, in ascending order. */
    void forEachFile(Path path, Consumer<Path> action) {
        Inode inode = find(path);
        if (inode instanceof StoredDirectory directory) {
            directory.entries.keySet().forEach(name -> forEachFile(path.resolve(name), action));
        } else if (inode != null) {
            action.accept(path);
        }
    }

    private static void revert(Inode inode, SplittableRandom random) {
        if (inode instanceof StoredDirectory directory) {
            directory.entries.clear();
            directory.entries.putAll(directory.syncedEntries);
            directory.entries.values().forEach(child -> revert(child, random));
        } else if (inode instanceof StoredFile file) {
            file.losePower(random);
            file.references = 0;
        }
    }

    private static void visit(Collection<Inode> inodes, Consumer<Inode> action) {
        for (Inode inode : inodes) {
            action.accept(inode);
            if (inode instanceof StoredDirectory directory) {
                visit(directory.entries.values(), action);
            }
        }
    }

    private void named(Inode inode) {
        usedBytes += NAME_BYTES;
        if (inode instanceof StoredFile file) {
            retain(file);
        }
    }

    private void unnamed(Inode inode) {
        usedBytes -= NAME_BYTES;
        if (inode instanceof StoredFile file) {
            release(file);
        }
    }

    private Inode existing(String action, Path path) {
        Inode inode = find(path);
        if (inode == null) {
            throw failure(ErrorCode.FILE_DOESNT_EXIST, action, path, "no such file or directory");
        }
        return inode;
    }

    private Slot slot(String action, Path path) {
        Path absolute = path.toAbsolutePath().normalize();
        Path parent = absolute.getParent();
        if (parent != null && find(parent) instanceof StoredDirectory directory) {
            return new Slot(directory, absolute.getFileName().toString());
        }
        throw failure(ErrorCode.FILE_DOESNT_EXIST, action, path, "its directory does not exist");
    }

    private static PandoException full(String action, Path path) {
        return failure(ErrorCode.NOT_ENOUGH_SPACE, action, path, "no space left on the simulated disk");
    }

    static PandoException failure(ErrorCode code, String action, Path path, String cause) {
        return new PandoException(code, "Cannot %s %s: %s".formatted(action, path, cause));
    }
}
