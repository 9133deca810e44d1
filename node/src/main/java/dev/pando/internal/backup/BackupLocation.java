package dev.pando.internal.backup;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.text.Quoting;
import dev.pando.internal.configuration.NodeSettings;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Turns the path that a statement gives into a directory. */
public final class BackupLocation {
    private BackupLocation() {}

    /**
     * Resolves a relative path in the node's folder of backups.
     *
     * @param isConfined whether the result must be inside that folder
     */
    public static Path resolve(NodeSettings node, String path, boolean isConfined) {
        Path folder = node.dataDirectory()
                .resolve(node.backupDirectory())
                .toAbsolutePath()
                .normalize();
        Path directory;
        try {
            directory = folder.resolve(path).normalize();
        } catch (InvalidPathException e) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS, "%s is not a path: %s".formatted(Quoting.string(path), e.getReason()));
        }
        if (directory.equals(folder)) {
            throw new PandoException(ErrorCode.BAD_ARGUMENTS, "A backup needs a directory of its own inside " + folder);
        }
        if (isConfined && !directory.startsWith(folder)) {
            throw new PandoException(
                    ErrorCode.PATH_ACCESS_DENIED,
                    "%s is outside %s, where backups over HTTP must stay (backups.allowed_path)"
                            .formatted(Quoting.string(path), folder));
        }
        return directory;
    }
}
