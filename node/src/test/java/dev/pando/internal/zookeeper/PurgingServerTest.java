package dev.pando.internal.zookeeper;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.internal.jdk.JdkDisk;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PurgingServerTest {
    @Test
    void aSnapshotThatCannotBeWrittenDoesNotEndTheJvm(@TempDir Path directory) throws Exception {
        PurgingServer server = new PurgingServer(directory.toFile(), 100);
        server.startdata();
        try {
            new JdkDisk().delete(server.getTxnLogFactory().getSnapDir().toPath());

            assertThatThrownBy(server::takeSnapshot).isInstanceOf(IOException.class);
        } finally {
            server.getTxnLogFactory().close();
        }
    }
}
