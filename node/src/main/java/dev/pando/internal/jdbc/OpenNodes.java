package dev.pando.internal.jdbc;

import dev.pando.Pando;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.jdk.JdkDisk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The nodes that connections have open in this JVM: the one piece of static state, since JDBC has nowhere else for it. */
final class OpenNodes {
    /** Guarded by the class, also while a node opens or closes, so that the next connection finds its directory free. */
    private static final Map<Path, Shared> BY_DIRECTORY = new HashMap<>();

    private OpenNodes() {}

    /** A session on a node, and what to call when it ends. */
    record Lease(Pando session, Runnable release) {}

    private static final class Shared {
        final Pando node;
        int leases;

        Shared(Pando node) {
            this.node = node;
        }
    }

    static Lease lease(Optional<Path> directory) {
        try {
            return directory.isPresent()
                    ? shared(Files.createDirectories(directory.get()).toRealPath())
                    : temporary();
        } catch (IOException e) {
            throw new PandoException(ErrorCode.CANNOT_OPEN_FILE, "Cannot create the data directory: " + e, e);
        }
    }

    private static synchronized Lease shared(Path directory) {
        Shared shared = BY_DIRECTORY.computeIfAbsent(directory, path -> new Shared(Pando.open(path)));
        shared.leases++;
        return new Lease(shared.node.newSession(), () -> release(directory, shared));
    }

    private static synchronized void release(Path directory, Shared shared) {
        if (--shared.leases == 0) {
            BY_DIRECTORY.remove(directory);
            shared.node.close();
        }
    }

    private static Lease temporary() throws IOException {
        Path directory = Files.createTempDirectory("pando-");
        return new Lease(Pando.open(directory), () -> new JdkDisk().delete(directory));
    }
}
