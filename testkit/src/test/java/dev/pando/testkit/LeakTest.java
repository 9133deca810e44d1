package dev.pando.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.pando.core.Address;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Isolated
class LeakTest {
    @ParameterizedTest
    @EnumSource(names = {"SIMULATED", "REAL"})
    void hundredClustersLeaveNoThreadFileOrPort(Mode mode) throws Exception {
        // The first loads classes and native libraries, whose files stay open.
        useCluster(mode, 0);
        Set<Thread> threads = Thread.getAllStackTraces().keySet();
        long files = openFiles();
        // In four rows, as tests in parallel would be: closing a real cluster mostly waits for ZooKeeper.
        ExecutorService rows = Executors.newFixedThreadPool(4);
        List<Integer> ports = new ArrayList<>();
        try {
            for (Future<List<Integer>> used : rows.invokeAll(IntStream.range(0, 100)
                    .<Callable<List<Integer>>>mapToObj(round -> () -> useCluster(mode, round))
                    .toList())) {
                ports.addAll(used.get());
            }
        } finally {
            rows.shutdown();
        }
        for (int port : ports) {
            new ServerSocket(port, 1, InetAddress.getLoopbackAddress()).close();
        }
        assertThat(openFiles()).isLessThanOrEqualTo(files);
        // A thread that has been told to end may take a moment to.
        await().pollInSameThread()
                .untilAsserted(
                        () -> assertThat(Thread.getAllStackTraces().keySet()).isSubsetOf(threads));
    }

    /** Returns the real ports that the cluster used. */
    private static List<Integer> useCluster(Mode mode, int round) {
        TestCluster cluster = TestCluster.builder().mode(mode).seed(round).start();
        try (cluster) {
            if (round % 10 == 0) {
                cluster.executeOnAll(TestClusterTest.CREATE);
                cluster.node("s1r1").execute("INSERT INTO t VALUES (1)");
                cluster.settle();
                cluster.node("s1r2").crash();
            }
        }
        return mode == Mode.SIMULATED
                ? List.of()
                : IntStream.rangeClosed(
                                cluster.node("s1r1").address().port(),
                                Address.parse(cluster.zooKeeper().connectString())
                                        .port())
                        .boxed()
                        .toList();
    }

    /** Only Unix counts them. */
    private static long openFiles() {
        return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                ? unix.getOpenFileDescriptorCount()
                : 0;
    }
}
