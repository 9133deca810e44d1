package dev.pando.internal.file;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.text.Quoting;
import dev.pando.internal.configuration.NodeSettings;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;

/** Turns the paths that a statement gives into files. */
public record UserFiles(NodeSettings node, Disk disk, QueryContext context) {
    /** Returns the files that a path with globs names. */
    public List<DataSource> find(String pattern, String compression) {
        return Glob.find(pattern, compression, this::locate, disk, context::checkNotCancelled);
    }

    /** Fails unless the statement comes from the application, whose files a client over HTTP has no claim on. */
    public UserFiles requireAnyPath(String clause, ErrorCode code, String alternative) {
        if (!context.control().mayNameAnyPath()) {
            throw new PandoException(code, "%s is not allowed over HTTP; %s".formatted(clause, alternative));
        }
        return this;
    }

    /** Resolves a path from the working directory or, for a client over HTTP, inside the folder of users' files. */
    public Path locate(String path) {
        if (context.control().mayNameAnyPath()) {
            return anywhere(path);
        }
        Path folder = node.dataDirectory()
                .resolve(node.userFilesDirectory())
                .toAbsolutePath()
                .normalize();
        Path file = folder.resolve(parse(path)).normalize();
        if (!file.startsWith(folder)) {
            throw new PandoException(
                    ErrorCode.DATABASE_ACCESS_DENIED,
                    "%s is outside %s, where file() over HTTP must stay (user_files_path)"
                            .formatted(Quoting.string(path), folder));
        }
        return file;
    }

    /** Resolves a path from the working directory. */
    public static Path anywhere(String path) {
        return parse(path).toAbsolutePath().normalize();
    }

    private static Path parse(String path) {
        try {
            return Path.of(path);
        } catch (InvalidPathException e) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS, "%s is not a path: %s".formatted(Quoting.string(path), e.getReason()), e);
        }
    }
}
