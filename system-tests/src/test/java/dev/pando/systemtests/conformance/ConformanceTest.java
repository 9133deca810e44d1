package dev.pando.systemtests.conformance;

import dev.pando.systemtests.support.HttpNode;
import dev.pando.testkit.LocalCluster;
import dev.pando.testkit.Topology;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Runs the conformance files that Pando passes, against the nodes that {@code pando cluster} serves. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ConformanceTest {
    private LocalCluster cluster;

    @BeforeAll
    void startCluster(@TempDir Path directory) {
        cluster = LocalCluster.start(directory);
    }

    @AfterAll
    void stopCluster() {
        cluster.close();
    }

    @TestFactory
    Stream<DynamicTest> bothSchemes() throws IOException {
        return tests(CaseFile.under("cluster/article"), Topology.NODES);
    }

    @TestFactory
    Stream<DynamicTest> mergeTree() throws IOException {
        return tests(CaseFile.under("cases/mergetree"), List.of("s1r1"));
    }

    private Stream<DynamicTest> tests(List<Path> files, List<String> nodes) {
        CaseRunner runner = new CaseRunner(nodes.stream()
                .collect(Collectors.toMap(
                        node -> node, node -> new HttpNode(cluster.topology().address(node)))));
        return files.stream()
                .map(file -> DynamicTest.dynamicTest(file.toString(), () -> runner.run(CaseFile.read(file))));
    }
}
