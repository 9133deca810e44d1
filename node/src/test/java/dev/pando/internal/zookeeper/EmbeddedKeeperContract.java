package dev.pando.internal.zookeeper;

import dev.pando.core.internal.seam.Keeper;
import dev.pando.internal.seam.KeeperContract;
import dev.pando.replicated.internal.curator.CuratorKeeper;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The keeper's contract against a real server in this JVM. */
abstract class EmbeddedKeeperContract extends KeeperContract {
    final List<CuratorKeeper> keepers = new ArrayList<>();

    @TempDir
    Path directory;

    EmbeddedZooKeeper server;

    @BeforeEach
    void start() {
        server = new EmbeddedZooKeeper(directory, 0);
    }

    @AfterEach
    void stop() {
        keepers.forEach(CuratorKeeper::close);
        closeClients();
        server.close();
    }

    /** Closes what outlives the keepers, while the server still runs. */
    void closeClients() {}

    @Override
    protected void endSession(Keeper keeper) {
        ((CuratorKeeper) keeper).close();
    }

    @Override
    protected void stopServer() {
        server.close();
    }

    @Override
    protected void startServer() {
        server = new EmbeddedZooKeeper(directory, server.port());
    }
}
