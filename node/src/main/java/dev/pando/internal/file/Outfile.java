package dev.pando.internal.file;

import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Disk;
import dev.pando.query.internal.syntax.FileClause;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Writes the file of {@code INTO OUTFILE}. A failure leaves what was there before. */
public record Outfile(Disk disk, Path file, FileClause clause) {
    /** Writes a result. */
    public interface Contents {
        void writeTo(OutputStream target) throws IOException;
    }

    /** Writes beside the file first, under a name that ends in {@code unique}. */
    public void write(Contents contents, long unique) {
        Compression compression = Compression.of(clause.compression(), String.valueOf(file.getFileName()));
        if (disk.isDirectory(file) || !disk.isDirectory(requireNonNull(file.getParent()))) {
            throw new PandoException(ErrorCode.CANNOT_OPEN_FILE, "%s is a directory, or is in none".formatted(file));
        }
        boolean exists = disk.exists(file);
        if (exists && clause.ifExists() == FileClause.IfExists.FAIL) {
            throw new PandoException(
                    ErrorCode.FILE_ALREADY_EXISTS,
                    "File %s exists; add TRUNCATE to replace it, or APPEND".formatted(file));
        }
        long size = exists ? size() : 0;
        // An empty file has nothing to lose, and may be a device that a rename would replace.
        if (exists && (size == 0 || clause.ifExists() == FileClause.IfExists.APPEND)) {
            write(
                    () -> disk.append(file, size),
                    contents,
                    compression,
                    () -> disk.append(file, size).close(),
                    () -> size() > size);
            return;
        }
        Path pending = file.resolveSibling(".pando-" + Long.toHexString(unique));
        write(() -> disk.create(pending), contents, compression, () -> disk.delete(pending), () -> true);
        disk.rename(pending, file);
        disk.syncDirectory(requireNonNull(file.getParent()));
    }

    private long size() {
        try (Disk.ReadableFile existing = disk.open(file)) {
            return existing.size();
        }
    }

    private void write(
            Supplier<Disk.WritableFile> open,
            Contents contents,
            Compression compression,
            Runnable undo,
            BooleanSupplier needsSync) {
        boolean isWritten = false;
        try (Disk.WritableFile target = open.get()) {
            try (OutputStream packed =
                    new BufferedOutputStream(compression.pack(streamOf(target), clause.level()), 1 << 16)) {
                contents.writeTo(packed);
            }
            if (needsSync.getAsBoolean()) {
                target.sync();
            }
            isWritten = true;
        } catch (IOException e) {
            throw new PandoException(
                    ErrorCode.CANNOT_WRITE_TO_FILE_DESCRIPTOR, "Cannot write %s: %s".formatted(file, e), e);
        } finally {
            if (!isWritten) {
                undo.run();
            }
        }
    }

    private static OutputStream streamOf(Disk.WritableFile target) {
        return new OutputStream() {
            @Override
            public void write(int value) {
                target.write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                target.write(bytes, offset, length);
            }
        };
    }
}
