package dev.pando.internal.zookeeper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.internal.seam.Keeper;
import dev.pando.internal.seam.NewThreads;
import dev.pando.replicated.internal.curator.CuratorKeeper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CuratorKeeperTest extends EmbeddedKeeperContract {
    private static final Duration PATIENT = Duration.ofSeconds(30);

    private final NewThreads threads = new NewThreads();

    @Override
    protected Keeper connect() {
        return connect("/deep/root", PATIENT, PATIENT);
    }

    private Keeper connect(String chroot, Duration sessionTimeout, Duration operationTimeout) {
        CuratorKeeper keeper = new CuratorKeeper(server.connectString() + chroot, sessionTimeout, operationTimeout);
        keepers.add(keeper);
        return keeper;
    }

    @Test
    void chrootIsCreatedAndHoldsEverything() {
        Keeper inside = connect();
        assertThat(inside.children("/")).contains(List.of());

        apply(inside, Keeper.Create.empty("/t"));

        assertThat(connect("", PATIENT, PATIENT).children("/deep/root")).contains(List.of("t"));
    }

    @Test
    void opensWithoutAServerAndFindsItWhenItComes() {
        stopServer();
        Keeper hasty = connect("", PATIENT, Duration.ofMillis(50));
        Keeper patient = connect();
        assertThatThrownBy(() -> hasty.read("/")).hasMessageContainingAll("KEEPER_EXCEPTION", server.connectString());

        startServer();

        assertThat(patient.children("/")).contains(List.of());
        eventually(hasty::isConnected);
    }

    @Test
    void serverThatLostItsDataGetsANewSessionAndRoot() {
        Keeper keeper = connect("/root", Duration.ofSeconds(3), PATIENT);
        apply(keeper, Keeper.Create.empty("/t"));
        stopServer();
        eventually(() -> !keeper.isConnected());

        server = new EmbeddedZooKeeper(directory.resolve("empty"), server.port());

        eventually(keeper::isConnected);
        apply(keeper, Keeper.Create.empty("/t"));
    }

    @Test
    void threadsAreDaemonsAndEndWithTheirOwners() {
        apply(connect(), Keeper.Create.empty("/t"));
        assertThat(threads.alive()).isNotEmpty().allMatch(Thread::isDaemon);

        stop();

        assertThat(threads.alive()).isEmpty();
        assertThatThrownBy(() -> keepers.get(0).read("/t")).hasMessageContainingAll("KEEPER_EXCEPTION", "closed");
    }

    @Test
    void takenPortIsRefused() {
        assertThatThrownBy(() -> new EmbeddedZooKeeper(directory.resolve("second"), server.port()))
                .hasMessageContainingAll("NETWORK_ERROR", server.connectString());
        assertThat(directory.resolve("second")).doesNotExist();
    }

    @Test
    void oldSnapshotsAreDeleted() throws IOException {
        for (int restart = 0; restart < 4; restart++) {
            Keeper keeper = connect();
            apply(keeper, Keeper.Create.empty("/t" + restart));
            endSession(keeper);
            stopServer();
            startServer();
        }

        try (Stream<Path> files = Files.walk(directory)) {
            assertThat(files.filter(file -> file.getFileName().toString().startsWith("snapshot.")))
                    .hasSize(3);
        }
        assertThat(connect().children("/")).contains(List.of("t0", "t1", "t2", "t3"));
    }
}
