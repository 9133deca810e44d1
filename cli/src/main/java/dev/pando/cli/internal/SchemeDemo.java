package dev.pando.cli.internal;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.testkit.TestCluster;
import dev.pando.testkit.TestNode;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Shows one replication scheme: create, write, look at each replica, then stop one, write, and let it catch up. */
record SchemeDemo(Scheme scheme, TestCluster cluster, Console console) {
    private static final String COLUMNS = "(EventDate DateTime, CounterID UInt32, UserID UInt32)";
    private static final String WRITER = "s1r1";
    private static final String STOPPED = "s2r2";
    private static final String SURVIVOR = "s2r1";

    /** The two schemes. */
    enum Scheme {
        LOGICAL(
                "Logical consistency: Distributed over MergeTree, internal_replication = false",
                "Every replica of a shard is sent the rows. No ZooKeeper is involved in writes.",
                "MergeTree()\n    PARTITION BY toYYYYMM(EventDate) ORDER BY (CounterID, EventDate)"),
        PHYSICAL(
                "Physical consistency: Distributed over ReplicatedMergeTree, internal_replication = true",
                "One replica of a shard is sent the rows. The others follow its log in ZooKeeper.",
                "ReplicatedMergeTree('{namespace}/physical_local', '{replica}')\n    PARTITION BY toYYYYMM(EventDate)"
                        + " ORDER BY (CounterID, EventDate, intHash32(UserID))\n    SAMPLE BY intHash32(UserID)");

        private final String title;
        private final String summary;
        private final String engine;

        Scheme(String title, String summary, String engine) {
            this.title = title;
            this.summary = summary;
            this.engine = engine;
        }
    }

    void run() throws IOException {
        String clusterName = name("consistency_cluster");
        console.print("\n%s\n%s\n%s\n\n".formatted(scheme.title, "=".repeat(scheme.title.length()), scheme.summary));
        execute("CREATE TABLE %s ON CLUSTER %s\n    %s\n    ENGINE = %s"
                .formatted(name("local"), clusterName, COLUMNS, scheme.engine));
        execute("CREATE TABLE %s ON CLUSTER %s\n    %s\n    ENGINE = Distributed(%s, default, %s, CounterID)"
                .formatted(name("all"), clusterName, COLUMNS, clusterName, name("local")));
        execute(
                "INSERT INTO %s VALUES\n    ('2019-01-16 00:00:00', 1, 1), ('2019-02-10 00:00:00', 2, 2), ('2019-03-10 00:00:00', 3, 3)"
                        .formatted(name("all")));
        cluster.settle();
        show(cluster.nodes().stream().map(TestNode::name).toList());

        console.print("\nStopping %s, and writing to its shard while it is down.\n\n".formatted(STOPPED));
        cluster.node(STOPPED).stop();
        execute("INSERT INTO %s VALUES ('2019-04-01 00:00:00', 5, 5)".formatted(name("all")));
        console.print("\nStarting %s again. It catches up from %s.\n"
                .formatted(STOPPED, scheme == Scheme.LOGICAL ? "the outbox of " + WRITER : "the log and " + SURVIVOR));
        cluster.node(STOPPED).start();
        cluster.settle();
        show(List.of(SURVIVOR, STOPPED));
        checkAgreement();
    }

    /** Returns the scheme's own name for a table or cluster. */
    private String name(String suffix) {
        return scheme.name().toLowerCase(Locale.ROOT) + "_" + suffix;
    }

    private void execute(String sql) throws IOException {
        console.print(WRITER + "> " + sql + "\n");
        cluster.node(WRITER).execute(sql);
    }

    private void show(List<String> nodes) throws IOException {
        console.print("\n");
        for (String node : nodes) {
            List<String> lines = Stream.concat(
                            rows(node).stream().map(row -> "row   " + row),
                            parts(node).stream().map(part -> "part  " + part))
                    .toList();
            console.print("  " + node + "  " + String.join("\n        ", lines) + "\n");
        }
    }

    private void checkAgreement() throws IOException {
        boolean needsSameParts = scheme == Scheme.PHYSICAL;
        if (!rows(STOPPED).equals(rows(SURVIVOR))
                || (needsSameParts && !parts(STOPPED).equals(parts(SURVIVOR)))) {
            throw new PandoException(ErrorCode.LOGICAL_ERROR, "%s and %s differ".formatted(SURVIVOR, STOPPED));
        }
        console.print("\n%s has caught up: it has the same rows as %s%s.\n"
                .formatted(STOPPED, SURVIVOR, needsSameParts ? ", in parts of the same names and checksums" : ""));
    }

    private List<String> rows(String node) {
        return cluster
                .node(node)
                .query("SELECT toString(EventDate), CounterID, UserID FROM %s ORDER BY CounterID"
                        .formatted(name("local")))
                .stream()
                .map(row -> row.stream().map(String::valueOf).collect(Collectors.joining("  ")))
                .toList();
    }

    private List<String> parts(String node) {
        return cluster.node(node).pando().table(name("local")).parts().stream()
                .map(part -> part.name() + "  " + part.checksum())
                .toList();
    }
}
