package dev.pando.systemtests.conformance;

import dev.pando.systemtests.support.HttpNode;
import dev.pando.testkit.Mode;
import dev.pando.testkit.TestCluster;
import dev.pando.testkit.TestNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;

/** Runs all conformance files against the nodes that {@code pando cluster} serves. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ConformanceTest {
    private TestCluster cluster;

    @BeforeAll
    void startCluster() {
        cluster = TestCluster.builder().referenceTopology().mode(Mode.REAL).start();
    }

    @AfterAll
    void stopCluster() {
        cluster.close();
    }

    @TestFactory
    Stream<DynamicTest> bothSchemes() throws IOException {
        return tests(
                CaseFile.under("cluster/article"),
                cluster.nodes().stream().map(TestNode::name).toList());
    }

    @TestFactory
    Stream<DynamicTest> replication() throws IOException {
        return tests(
                CaseFile.under("cluster/replicated"),
                cluster.nodes().stream().map(TestNode::name).toList());
    }

    @TestFactory
    Stream<DynamicTest> distribution() throws IOException {
        return tests(
                CaseFile.under("cluster/distributed"),
                cluster.nodes().stream().map(TestNode::name).toList());
    }

    @TestFactory
    Stream<DynamicTest> oneNode() throws IOException {
        return tests(CaseFile.under("cases"), List.of("s1r1"));
    }

    @TestFactory
    Stream<DynamicTest> mergeTreeWithItsEnginesReplicated() throws IOException {
        return tests(CaseFile.under("cases/mergetree"), List.of("s1r1"), ReplicatedCases::of);
    }

    @TestFactory
    Stream<DynamicTest> mergeTreeInOtherLayouts() throws IOException {
        List<Path> files = CaseFile.under("cases/mergetree");
        return Stream.of("clickhouse", "rows")
                .flatMap(layout -> tests(files, List.of("s1r1"), new LayoutCases(layout)));
    }

    private Stream<DynamicTest> tests(List<Path> files, List<String> nodes) {
        return tests(files, nodes, file -> file);
    }

    private Stream<DynamicTest> tests(List<Path> files, List<String> nodes, UnaryOperator<CaseFile> adaptation) {
        CaseRunner runner = new CaseRunner(nodes.stream()
                .collect(Collectors.toMap(
                        node -> node, node -> new HttpNode(cluster.node(node).address()))));
        return files.stream()
                .map(file -> DynamicTest.dynamicTest(
                        file.toString(), () -> runner.run(adaptation.apply(CaseFile.read(file)))));
    }
}
