package dev.pando.core.internal.jdk;

import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.seam.Registration;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The local file system. */
public final class JdkDisk implements Disk {
    /** Windows cannot open a directory to sync it; NTFS journals names by itself. */
    private static final boolean SYNCS_DIRECTORIES =
            !System.getProperty("os.name", "").startsWith("Windows");

    @Override
    public WritableFile create(Path file) {
        try {
            return JdkFile.forWriting(file, 0);
        } catch (IOException failure) {
            throw DiskErrors.creating(file, failure);
        }
    }

    @Override
    public WritableFile append(Path file, long length) {
        try {
            long size = Files.size(file);
            if (size < length) {
                throw new PandoException(
                        ErrorCode.CANNOT_READ_ALL_DATA,
                        "Cannot append after %d bytes of %s, which has %d".formatted(length, file, size));
            }
            return JdkFile.forWriting(file, length);
        } catch (IOException failure) {
            throw DiskErrors.opening("append to", file, failure);
        }
    }

    @Override
    public ReadableFile open(Path file) {
        try {
            return JdkFile.forReading(file);
        } catch (IOException failure) {
            throw DiskErrors.opening("open", file, failure);
        }
    }

    @Override
    public boolean exists(Path path) {
        return Files.exists(path);
    }

    @Override
    public boolean isDirectory(Path path) {
        return Files.isDirectory(path);
    }

    @Override
    public List<String> list(Path directory) {
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.map(entry -> entry.getFileName().toString()).sorted().toList();
        } catch (NoSuchFileException missing) {
            return List.of();
        } catch (IOException failure) {
            throw DiskErrors.opening("list", directory, failure);
        } catch (UncheckedIOException failure) {
            throw DiskErrors.reading(directory, requireNonNull(failure.getCause()));
        }
    }

    @Override
    public void createDirectory(Path directory) {
        try {
            Files.createDirectory(directory);
        } catch (IOException failure) {
            if (!Files.isDirectory(directory)) {
                throw DiskErrors.creating(directory, failure);
            }
        }
    }

    @Override
    public void rename(Path source, Path target) {
        try {
            Files.move(source, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException failure) {
            throw DiskErrors.opening("rename", source, failure);
        }
    }

    @Override
    public void link(Path existing, Path newName) {
        try {
            Files.createLink(newName, existing);
        } catch (NoSuchFileException | FileAlreadyExistsException failure) {
            throw DiskErrors.opening("link", existing, failure);
        } catch (IOException | UnsupportedOperationException noHardLinks) {
            copy(existing, newName);
        }
    }

    /** Copies the bytes alone, since a copy with the permissions of a read-only file could not be synced. */
    private void copy(Path existing, Path newName) {
        try (InputStream bytes = Files.newInputStream(existing);
                WritableFile copy = append(newName, Files.copy(bytes, newName))) {
            copy.sync();
        } catch (IOException failure) {
            throw DiskErrors.opening("copy", existing, failure);
        }
    }

    @Override
    public void delete(Path path) {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            list(path).forEach(name -> delete(path.resolve(name)));
        }
        try {
            Files.deleteIfExists(path);
        } catch (IOException failure) {
            throw DiskErrors.writing("delete", path, failure);
        }
    }

    @Override
    public void syncDirectory(Path directory) {
        if (!SYNCS_DIRECTORIES) {
            return;
        }
        // Unlike FileChannel, this channel ignores interrupts. It forces on the calling thread, and starts no other.
        try (AsynchronousFileChannel channel = AsynchronousFileChannel.open(directory, StandardOpenOption.READ)) {
            channel.force(/* metaData= */ true);
        } catch (NoSuchFileException missing) {
            throw DiskErrors.opening("sync", directory, missing);
        } catch (IOException failure) {
            throw DiskErrors.writing("sync", directory, failure);
        }
    }

    /** Also leaves an empty file beside {@code file}, whose name ends in {@code .guard}. */
    @Override
    public Optional<Registration> tryLock(Path file) {
        try {
            return ExclusiveLock.tryAcquire(file);
        } catch (IOException failure) {
            throw DiskErrors.opening("lock", file, failure);
        }
    }
}
