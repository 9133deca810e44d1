package dev.pando.internal.zookeeper;

import dev.pando.core.internal.seam.Keeper;
import dev.pando.replicated.internal.curator.CuratorKeeper;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryForever;
import org.junit.jupiter.api.Test;

/** The contract on clients of the application, which retry for ever and whose sessions outlive their keepers. */
class BorrowedCuratorKeeperTest extends EmbeddedKeeperContract {
    private final List<CuratorFramework> clients = new ArrayList<>();

    @Override
    void closeClients() {
        clients.forEach(CuratorFramework::close);
    }

    @Override
    protected Keeper connect() {
        CuratorFramework client = CuratorFrameworkFactory.builder()
                .connectString(server.connectString())
                .namespace("deep/space")
                .ensembleTracker(false)
                .retryPolicy(new RetryForever(10))
                .build();
        clients.add(client);
        client.start();
        CuratorKeeper keeper = CuratorKeeper.borrowing(client, Duration.ofSeconds(30));
        keepers.add(keeper);
        return keeper;
    }

    @Test
    void aKeeperThatClosesDuringAnOutageLeavesNoEphemeralNodeInTheSession() {
        Keeper keeper = connect();
        apply(keeper, new Keeper.Create("/mine", new byte[0], true));
        stopServer();
        eventually(() -> !keeper.isConnected());

        endSession(keeper);
        startServer();

        Keeper other = connect();
        eventually(() -> other.read("/mine").isEmpty());
    }
}
