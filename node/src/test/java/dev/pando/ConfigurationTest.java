package dev.pando;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.Address;
import dev.pando.core.Cluster;
import dev.pando.core.Shard;
import dev.pando.internal.http.HttpTransport;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.Logger;

class ConfigurationTest {
    private final Configuration.Builder builder = Configuration.builder(Path.of("data"));

    @Test
    void copyKeepsEverythingAndLeavesTheOriginalAlone() {
        Configuration original = builder.httpPort(0)
                .listenHost("::1")
                .embeddedZooKeeper(0)
                .zooKeeper("z1:2181, z2/root/")
                .zooKeeperSessionTimeout(Duration.ofSeconds(1))
                .zooKeeperOperationTimeout(Duration.ofSeconds(2))
                .macro("shard", "01")
                .cluster(Cluster.of("main", Shard.logical(new Address("a", 1))))
                .secret("hidden")
                .zooKeeperIdentity("user", "hidden")
                .timeZone(ZoneId.of("Asia/Tokyo"))
                .distributedDdlPath("/ddl")
                .build();

        builder.macro("shard", "02");

        assertThat(original.toBuilder().build()).isEqualTo(original).isNotEqualTo(builder.build());
        assertThat(original.settings().zooKeeper()).contains("z1:2181,z2/root");
        assertThat(original.settings().embeddedZooKeeperPort()).isEmpty();
        assertThat(original.toString()).doesNotContain("hidden");
        assertThat(original.settings().zooKeeperIdentity().toString())
                .contains("user")
                .doesNotContain("hidden");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.0.0.0", "::", "10.0.0.1", "127.0.0.1.invalid", "127.0.0.256"})
    void anyHostButLoopbackNeedsPasswordsAndTheSecret(String host) {
        assertThatThrownBy(builder.listenHost(host)::build).hasMessageContaining("needs users, each with a password");
        assertThatThrownBy(builder.user("a", "hidden")::build).hasMessageContaining("needs the secret");
        assertThatThrownBy(builder.secret("hidden").readOnlyUser("b", "")::build)
                .hasMessageContaining("each with a password");
        assertThat(builder.readOnlyUser("b", "hidden").build().settings().users())
                .hasToString("{a=a, b=b}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/root", "z:port", "z:70000", "z:1,", "z:1//root", "z:1/a/../b"})
    void badConnectStringIsRefused(String connectString) {
        assertThatThrownBy(() -> builder.zooKeeper(connectString)).hasMessageContaining("BAD_ARGUMENTS");
    }

    @Test
    void plainNodeNeedsNoJettyJacksonOrZooKeeper() throws Exception {
        URL[] classes = Stream.of(ConfigurationTest.class, Configuration.class, Cluster.class, Logger.class)
                .map(member -> member.getProtectionDomain().getCodeSource().getLocation())
                .toArray(URL[]::new);

        try (URLClassLoader bare = new URLClassLoader(classes, ClassLoader.getPlatformClassLoader())) {
            Object plain =
                    bare.loadClass(PlainNode.class.getName()).getConstructor().newInstance();
            assertThat(((BooleanSupplier) plain).getAsBoolean()).isTrue();
        }
    }

    @Test
    void aLocalTableLoadsNoCuratorClass(@TempDir Path directory) throws Exception {
        List<URL> classPath = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            classPath.add(Path.of(entry).toUri().toURL());
        }
        List<String> loaded = new CopyOnWriteArrayList<>();
        try (URLClassLoader watched =
                new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()) {
                    @Override
                    protected Class<?> findClass(String name) throws ClassNotFoundException {
                        loaded.add(name);
                        return super.findClass(name);
                    }
                }) {
            watched.loadClass(LocalTable.class.getName())
                    .getMethod("use", Path.class)
                    .invoke(null, directory);
        }
        assertThat(loaded)
                .contains(Pando.class.getName())
                .noneMatch(name -> name.matches("org\\.apache\\.(curator|zookeeper)\\..*"));
    }

    public static final class LocalTable {
        private LocalTable() {}

        public static void use(Path directory) {
            try (Pando db = Pando.open(directory)) {
                db.execute("CREATE TABLE t (k UInt32) ENGINE = MergeTree ORDER BY k");
                db.execute("INSERT INTO t VALUES (1)");
                db.execute("SELECT * FROM t");
            }
        }
    }

    public static final class PlainNode implements BooleanSupplier {
        @Override
        public boolean getAsBoolean() {
            Configuration configuration = Configuration.builder(Path.of("data"))
                    .listenHost("localhost")
                    .build();
            try (HttpTransport transport =
                    new HttpTransport(configuration.settings().secret())) {
                transport.serve("route", (request, reply) -> {}).close();
                return transport.localAddress().isEmpty();
            }
        }
    }
}
