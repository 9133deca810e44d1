package dev.pando.core.internal.jdk;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/** Turns the JDK's I/O failures into errors with a code and the path. */
final class DiskErrors {
    /** The JDK passes on the system's text, not its error number. These are the texts of POSIX and of Windows. */
    private static final List<String> FULL_DISK_TEXTS =
            List.of("No space left on device", "quota exceeded", "not enough space on the disk");

    private DiskErrors() {}

    /** Reports a failure to open or to name a file. */
    static PandoException opening(String action, Path path, IOException failure) {
        // RandomAccessFile throws FileNotFoundException whatever the cause.
        boolean missing = failure instanceof NoSuchFileException
                || (failure instanceof FileNotFoundException && Files.notExists(path));
        return error(missing ? ErrorCode.FILE_DOESNT_EXIST : ErrorCode.CANNOT_OPEN_FILE, action, path, failure);
    }

    /** Reports a failure to create a file, whose absence is then no cause. */
    static PandoException creating(Path path, IOException failure) {
        boolean noParent = Files.notExists(path.toAbsolutePath().resolveSibling("."));
        return error(noParent ? ErrorCode.FILE_DOESNT_EXIST : ErrorCode.CANNOT_OPEN_FILE, "create", path, failure);
    }

    static PandoException reading(Path path, IOException failure) {
        return error(ErrorCode.CANNOT_READ_FROM_FILE_DESCRIPTOR, "read", path, failure);
    }

    static PandoException writing(String action, Path path, IOException failure) {
        return error(ErrorCode.CANNOT_WRITE_TO_FILE_DESCRIPTOR, action, path, failure);
    }

    private static PandoException error(ErrorCode usual, String action, Path path, IOException failure) {
        String cause = failure.toString();
        ErrorCode code = FULL_DISK_TEXTS.stream().anyMatch(cause::contains) ? ErrorCode.NOT_ENOUGH_SPACE : usual;
        return new PandoException(code, "Cannot %s %s: %s".formatted(action, path, cause), failure);
    }
}
