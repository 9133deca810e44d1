package dev.pando.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.pando.core.Address;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Set;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Isolated
class LeakTest {
    @ParameterizedTest
    @EnumSource(names = {"SIMULATED", "REAL"})
    void hundredClustersLeaveNoThreadFileOrPort(Mode mode) throws IOException {
        // The first loads classes and native libraries, whose files stay open.
        useCluster(mode, 0);
        Set<Thread> threads = Thread.getAllStackTraces().keySet();
        long files = openFiles();
        for (int round = 0; round < 100; round++) {
            useCluster(mode, round);
        }
        assertThat(openFiles()).isLessThanOrEqualTo(files);
        // A thread that has been told to end may take a moment to.
        await().pollInSameThread()
                .untilAsserted(
                        () -> assertThat(Thread.getAllStackTraces().keySet()).isSubsetOf(threads));
    }

    private static void useCluster(Mode mode, int round) throws IOException {
        TestCluster cluster = TestCluster.builder().mode(mode).seed(round).start();
        try (cluster) {
            if (round % 10 == 0) {
                cluster.executeOnAll(TestClusterTest.CREATE);
                cluster.node("s1r1").execute("INSERT INTO t VALUES (1)");
                cluster.settle();
                cluster.node("s1r2").crash();
            }
        }
        if (mode == Mode.REAL) {
            int zooKeeperPort =
                    Address.parse(cluster.zooKeeper().connectString()).port();
            for (int port = cluster.node("s1r1").address().port(); port <= zooKeeperPort; port++) {
                new ServerSocket(port, 1, InetAddress.getLoopbackAddress()).close();
            }
        }
    }

    /** Only Unix counts them. */
    private static long openFiles() {
        return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                ? unix.getOpenFileDescriptorCount()
                : 0;
    }
}
