package dev.pando.cli.internal;

import dev.pando.core.internal.jdk.JdkDisk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A temporary data directory, which is deleted when it is closed. */
record ScratchDirectory(Path path) implements AutoCloseable {
    static ScratchDirectory create() throws IOException {
        return new ScratchDirectory(Files.createTempDirectory("pando-"));
    }

    @Override
    public void close() {
        new JdkDisk().delete(path);
    }
}
