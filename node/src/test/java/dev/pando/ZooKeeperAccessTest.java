package dev.pando;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.internal.zookeeper.EmbeddedZooKeeper;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.framework.api.ACLProvider;
import org.apache.curator.retry.RetryForever;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.client.FourLetterWordMain;
import org.apache.zookeeper.data.ACL;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Chroots, identities and the application's own client, on a real ZooKeeper. */
class ZooKeeperAccessTest {
    private static final String CREATE =
            "CREATE TABLE t (k UInt32) ENGINE = ReplicatedMergeTree('/tables/t', '%s') ORDER BY k";
    private static final String PASSWORD = "open:sesame";

    private final Deque<AutoCloseable> open = new ArrayDeque<>();

    @TempDir
    private Path directory;

    private EmbeddedZooKeeper server;

    @BeforeEach
    void start() {
        server = new EmbeddedZooKeeper(directory.resolve("zookeeper"), 0);
    }

    @AfterEach
    void stop() throws Exception {
        while (!open.isEmpty()) {
            open.pop().close();
        }
        server.close();
    }

    @Test
    void replicasWithOneIdentityKeepEveryNodeToThemselves() throws Exception {
        Pando first = replica("r1", builder -> rooted(builder).zooKeeperIdentity("pando", PASSWORD));
        Pando second = replica("r2", builder -> rooted(builder).zooKeeperIdentity("pando", PASSWORD));
        first.execute("INSERT INTO t VALUES (1)");
        second.execute("SYSTEM SYNC REPLICA t");
        assertThat(second.query("SELECT k FROM t").toList()).containsExactly(List.of(1L));
        first.close();
        second.close();

        CuratorFramework owner = started(client().authorization("digest", ("pando:" + PASSWORD).getBytes(UTF_8)));
        CuratorFramework stranger = started(client());
        assertThat(stranger.getChildren().forPath("/")).containsExactlyInAnyOrder("zookeeper", "apps");
        assertThat(descendants(owner, "/apps")).contains("/apps/pando/tables/t").allSatisfy(path -> {
            assertThatThrownBy(() -> stranger.getData().forPath(path))
                    .isInstanceOf(KeeperException.NoAuthException.class);
            assertThatThrownBy(() -> stranger.setData().forPath(path))
                    .isInstanceOf(KeeperException.NoAuthException.class);
        });
    }

    @Test
    void aWrongIdentityIsToldSoWithoutItsPassword() {
        replica("r1", builder -> rooted(builder).zooKeeperIdentity("pando", PASSWORD));

        assertThatThrownBy(() -> replica("r2", builder -> rooted(builder).zooKeeperIdentity("pando", "guess")))
                .hasMessageContainingAll("KEEPER_EXCEPTION", "access is denied to the identity of user pando")
                .satisfies(error -> assertThat(error.toString()).doesNotContain("guess"));
        assertThatThrownBy(() -> replica("r3", this::rooted))
                .hasMessageContaining("access is denied to a node that has no identity");
    }

    @Test
    void aReplicaThatRestartsWithAWrongIdentityReadsAndSaysWhyItCannotWrite() {
        Pando before = replica("r1", builder -> rooted(builder).zooKeeperIdentity("pando", PASSWORD));
        before.execute("INSERT INTO t VALUES (1)");
        before.close();

        Pando after = node(
                "r1",
                builder -> rooted(builder)
                        .zooKeeperIdentity("pando", "guess")
                        .zooKeeperOperationTimeout(Duration.ofSeconds(2)));

        assertThatThrownBy(() -> after.execute("INSERT INTO t VALUES (2)")).hasMessageContaining("access is denied");
        assertThat(after.query("SELECT k FROM t").toList()).containsExactly(List.of(1L));
    }

    @Test
    void aNodeHasOneSessionForAllItsTables() throws Exception {
        Pando node = replica("r1", this::rooted);
        node.execute(CREATE.formatted("r1").replace("TABLE t", "TABLE u").replace("/t'", "/u'"));

        // The second connection is the one that asks.
        assertThat(FourLetterWordMain.send4LetterWord("127.0.0.1", server.port(), "srvr"))
                .contains("Connections: 2\n");
    }

    @Test
    void theApplicationsClientGivesItsSessionNamespaceAndAclsAndStaysOpen() throws Exception {
        CuratorFramework application = started(client().namespace("shop/analytics")
                .aclProvider(new ReadableByAll())
                .authorization("digest", "shop:secret".getBytes(UTF_8)));
        Pando node = replica("r1", builder -> builder.zooKeeper(ZooKeeperClient.of(application)));
        node.execute("INSERT INTO t VALUES (1)");
        assertThat(FourLetterWordMain.send4LetterWord("127.0.0.1", server.port(), "srvr"))
                .contains("Connections: 2\n");
        node.close();

        CuratorFramework plain = application.usingNamespace(null);
        assertThat(descendants(plain, "/shop"))
                .contains("/shop/analytics/tables/t")
                .allSatisfy(path -> {
                    assertThat(plain.getACL().forPath(path))
                            .extracting(acl -> acl.getId().getScheme() + acl.getPerms())
                            .containsExactlyInAnyOrder("world1", "digest31");
                    assertThat(plain.checkExists().forPath(path).getEphemeralOwner())
                            .isZero();
                });
    }

    @Test
    void theApplicationsRetriesDoNotHoldUpAWriteWithoutZooKeeper() {
        CuratorFramework application = started(client());
        Pando node = replica(
                "r1",
                builder -> builder.zooKeeper(ZooKeeperClient.of(application))
                        .zooKeeperOperationTimeout(Duration.ofSeconds(2)));
        server.close();

        assertThatThrownBy(() -> node.execute(CREATE.formatted("r1").replace("TABLE t", "TABLE u")))
                .hasMessageContaining("KEEPER_EXCEPTION");
    }

    @Test
    void aClientThatIsNotStartedOrComesWithAnIdentityIsRefused() {
        try (CuratorFramework latent = client().build()) {
            assertThatThrownBy(() -> node("r1", builder -> builder.zooKeeper(ZooKeeperClient.of(latent))))
                    .hasMessageContaining("must be started");
            assertThatThrownBy(() -> node(
                            "r1",
                            builder -> builder.zooKeeper(ZooKeeperClient.of(latent))
                                    .zooKeeperIdentity("a", "b")))
                    .hasMessageContaining("its own authorization");
        }
    }

    private Configuration.Builder rooted(Configuration.Builder builder) {
        return builder.zooKeeper(server.connectString() + "/apps/pando");
    }

    private Pando node(String name, UnaryOperator<Configuration.Builder> access) {
        Pando node = Pando.open(
                access.apply(Configuration.builder(directory.resolve(name)).httpPort(0))
                        .build());
        open.push(node);
        return node;
    }

    private Pando replica(String name, UnaryOperator<Configuration.Builder> access) {
        Pando node = node(name, access);
        node.execute(CREATE.formatted(name));
        return node;
    }

    private CuratorFrameworkFactory.Builder client() {
        return CuratorFrameworkFactory.builder()
                .connectString(server.connectString())
                .ensembleTracker(false)
                .retryPolicy(new RetryForever(10));
    }

    private CuratorFramework started(CuratorFrameworkFactory.Builder builder) {
        CuratorFramework client = builder.build();
        open.push(client);
        client.start();
        return client;
    }

    private static List<String> descendants(CuratorFramework client, String path) throws Exception {
        List<String> paths = new ArrayList<>(List.of(path));
        for (String child : client.getChildren().forPath(path)) {
            paths.addAll(descendants(client, path + "/" + child));
        }
        return paths;
    }

    private static final class ReadableByAll implements ACLProvider {
        @Override
        public List<ACL> getDefaultAcl() {
            return ZooDefs.Ids.OPEN_ACL_UNSAFE;
        }

        @Override
        public List<ACL> getAclForPath(String path) {
            return Arrays.asList(
                    new ACL(ZooDefs.Perms.READ, ZooDefs.Ids.ANYONE_ID_UNSAFE),
                    new ACL(ZooDefs.Perms.ALL, ZooDefs.Ids.AUTH_IDS));
        }
    }
}
