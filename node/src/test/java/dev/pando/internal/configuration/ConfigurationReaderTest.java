package dev.pando.internal.configuration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.Address;
import dev.pando.core.Cluster;
import dev.pando.core.ErrorCode;
import dev.pando.core.Shard;
import dev.pando.internal.http.PortSettings;
import dev.pando.replicated.internal.curator.DigestIdentity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigurationReaderTest {
    private static final Address A = new Address("a", 1);
    private static final Address B = new Address("b", 2);
    private static final String REPLICA_A = "<replica><host>a</host><port>1</port></replica>";

    private final Set<String> ignored = new TreeSet<>();

    @TempDir
    Path directory;

    @Test
    void xmlAndYamlSayTheSame() throws IOException {
        NodeSettings xml = read("config.xml", """
                <?xml version="1.0"?>
                <yandex>
                  <logger><level from_env="UNSET"/></logger><tcp_port>9000</tcp_port>
                  <path> /var/pando/ </path><http_port>8123</http_port><timezone>Asia/Tokyo</timezone>
                  <listen_host>::1</listen_host><listen_host>localhost</listen_host>
                  <macros>
                    <shard>01</shard><octal>010</octal><country>no</country><replica from_env="REPLICA"/>
                    <layer from_env="UNSET">fallback</layer>
                  </macros>
                  <zookeeper>
                    <node index="1"><host>z1</host></node><node index="2"><host>::1</host><port>7</port></node>
                    <root>/pando/</root><identity>me:a:b</identity>
                    <session_timeout_ms>5000</session_timeout_ms><operation_timeout_ms>700</operation_timeout_ms>
                  </zookeeper>
                  <distributed_ddl><path>/ddl/</path><pool_size>1</pool_size></distributed_ddl>
                  <remote_servers>
                    <one><shard><replica><host>a</host><port>1</port><user>default</user></replica></shard></one>
                    <two>
                      <secret>s&amp;me</secret>
                      <shard>
                        <weight>3</weight><internal_replication>true</internal_replication>
                        <replica><host>a</host><port>1</port></replica><replica><host>b</host><port>2</port></replica>
                      </shard>
                      <node><host>b</host><port>2</port></node>
                    </two>
                  </remote_servers>
                </yandex>
                """);
        NodeSettings yaml = read("config.yaml", """
                clickhouse:
                  path: /var/pando
                  http_port: 8123
                  timezone: Asia/Tokyo
                  listen_host: localhost
                  macros:
                    {shard: 01, octal: 010, country: no, replica: {"@from_env": REPLICA}, layer: fallback}
                  zookeeper:
                    node: [{host: z1}, {host: "::1", port: 7}]
                    root: /pando
                    identity: "me:a:b"
                    session_timeout_ms: 5000
                    operation_timeout_ms: 700
                  distributed_ddl: {path: /ddl}
                  remote_servers:
                    one: {shard: {replica: {host: a, port: 1}}}
                    two:
                      secret: s&me
                      shard:
                        - {weight: 3, internal_replication: true, replica: [{host: a, port: 1}, {host: b, port: 2}]}
                        - replica: {host: b, port: 2}
                """);

        assertThat(xml)
                .isEqualTo(yaml)
                .isEqualTo(new NodeSettings(
                        Path.of("/var/pando"),
                        OptionalInt.of(8123),
                        "localhost",
                        PortSettings.DEFAULT,
                        new TreeMap<>(),
                        Optional.of("z1:2181,[::1]:7/pando"),
                        OptionalInt.empty(),
                        Optional.empty(),
                        Optional.of(new DigestIdentity("me", "a:b")),
                        Duration.ofSeconds(5),
                        Duration.ofMillis(700),
                        new TreeMap<>(Map.of(
                                "shard", "01", "octal", "010", "country", "no", "replica", "r1", "layer", "fallback")),
                        new TreeMap<>(Map.of(
                                "one", Cluster.of("one", Shard.logical(A)),
                                "two", Cluster.of("two", Shard.physical(A, B).withWeight(3), Shard.logical(B)))),
                        "s&me",
                        ZoneId.of("Asia/Tokyo"),
                        "/ddl",
                        Path.of("backups"),
                        Path.of("user_files"),
                        new SettingsBuilder(Path.of("")).build().insertBlockBytes(),
                        Allowance.ofThisJvm()));
        assertThat(ignored).containsExactly("distributed_ddl.pool_size", "listen_host", "logger", "tcp_port");
    }

    @Test
    void overridesMergeReplaceAndRemoveInNameOrder() throws IOException {
        write("config.d/2.yml", "http_port: 3\nmacros: {c: {'@remove': 1}, absent: {'@remove': 1}}");
        write("config.d/1.xml", """
                <clickhouse>
                  <http_port>2</http_port><macros><b>new</b><c>added</c></macros>
                  <zookeeper replace="replace"><embedded_port>0</embedded_port></zookeeper>
                  <remote_servers><main>
                    <shard/><shard><weight>5</weight></shard><node><host>b</host><port>2</port></node>
                  </main></remote_servers>
                </clickhouse>
                """);
        write("config.d/3.xml.bak", "not read");
        write("config.d/4.yaml", "# nothing");

        NodeSettings settings = read("config.xml", """
                <clickhouse>
                  <http_port>1</http_port><macros><a>kept</a><b from_env="REPLICA"/></macros>
                  <zookeeper><node><host>z</host></node></zookeeper>
                  <remote_servers><main><shard>%s</shard><shard>%s</shard></main></remote_servers>
                </clickhouse>
                """.formatted(REPLICA_A, REPLICA_A));

        assertThat(settings.dataDirectory()).isEqualTo(directory.resolve("data"));
        assertThat(settings.httpPort()).hasValue(3);
        assertThat(settings.macros()).isEqualTo(Map.of("a", "kept", "b", "new"));
        assertThat(settings.embeddedZooKeeperPort()).hasValue(0);
        assertThat(settings.clusters().get("main").shards())
                .containsExactly(Shard.logical(A), Shard.logical(A).withWeight(5), Shard.logical(B));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            http_port: eighty                                 | http_port                   | CANNOT_PARSE_NUMBER
            http_port: 70000                                  | http_port                   | BAD_ARGUMENTS
            http_port: [1, 2]                                 | http_port[1]                | BAD_ARGUMENTS
            listen_host: a b                                  | listen_host                 | BAD_ARGUMENTS
            {http_port: 1, https_port: 2}                     | https_port                  | BAD_ARGUMENTS
            {https_port: 2, openSSL: {server: {certificateFile: a, privateKeyFile: b}}} | openSSL | BAD_ARGUMENTS
            users: {u: {password_sha256_hex: abc}}            | users.u                     | BAD_ARGUMENTS
            users: {u: {readonly: 1}}                         | users.u                     | BAD_ARGUMENTS
            users: {u: {password: p, networks: {ip: "::1"}}}  | users.u.networks            | UNKNOWN_ELEMENT_IN_CONFIG
            users: {u: {password: p, profile: web}}           | users.u.profile             | NOT_IMPLEMENTED
            remote_servers: {c: {node: {secure: 1}}}          | remote_servers.c.node.secure | BAD_ARGUMENTS
            timezone: Mars/Olympus                            | timezone                    | BAD_ARGUMENTS
            macros: {a: {"@from_env": UNSET}}                 | macros.a                    | BAD_ARGUMENTS
            macros: {"@incl": shared}                         | macros                      | NOT_IMPLEMENTED
            zookeeper: z:2181                                 | zookeeper                   | BAD_ARGUMENTS
            zookeeper: {node: {port: 1}}                      | zookeeper.node              | NO_ELEMENTS_IN_CONFIG
            zookeeper: {node: {host: z}, root: relative}      | zookeeper.root              | BAD_ARGUMENTS
            zookeeper: {node: {host: z}, embedded_port: 1}    | zookeeper                   | BAD_ARGUMENTS
            remote_servers: {c: {shard: {wieght: 1}}}         | remote_servers.c.shard.wieght | UNKNOWN_ELEMENT_IN_CONFIG
            remote_servers: {c: {shard: {weight: 1}}}         | remote_servers.c.shard      | SHARD_HAS_NO_CONNECTIONS
            remote_servers: {c: {node: {password: x}}}        | remote_servers.c.node.password | NOT_IMPLEMENTED
            """)
    void mistakeNamesItsFileAndKey(String yaml, String key, ErrorCode code) throws IOException {
        Path override = write("config.d/override.yaml", yaml);

        assertThatThrownBy(() -> read("config.xml", "<clickhouse/>"))
                .hasMessageContainingAll(override + ", key " + key + ":", code.name());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            config.xml  | <clickhouse><path></clickhouse>          | row
            config.xml  | <clickhouse><path>&x;</path></clickhouse> | row
            config.xml  | <clickhouse/><clickhouse/>               | multiple roots
            config.xml  | <server/>                                | <clickhouse>
            config.yaml | {secret: hidden, path: [}                | line 1
            config.yaml | {a: &x 1, http_port: *x}                 | Aliases
            config.yaml | just text                                | map of keys
            """)
    void malformedFileIsRefused(String name, String content, String hint) {
        assertThatThrownBy(() -> read(name, content))
                .hasMessageContainingAll(name, "CANNOT_PARSE_TEXT", hint)
                .hasMessageNotContaining("hidden");
    }

    @Test
    void malformedIdentityIsRefusedWithoutBeingShown() {
        assertThatThrownBy(() -> read("config.yaml", "zookeeper: {node: {host: z}, identity: hidden}"))
                .hasMessageContainingAll("zookeeper.identity", "user:password")
                .hasMessageNotContaining("hidden");
    }

    @Test
    void externalEntityIsNotRead() throws IOException {
        Path outside = write("outside.txt", "1234");
        String xml = "<!DOCTYPE c [<!ENTITY x SYSTEM '%s'>]><clickhouse><http_port>&x;</http_port></clickhouse>"
                .formatted(outside.toUri());

        assertThatThrownBy(() -> read("config.xml", xml)).hasMessageContaining("A DOCTYPE is not allowed");
    }

    @Test
    void missingOrOversizedFileIsRefused() {
        assertThatThrownBy(() -> ConfigurationReader.read(directory.resolve("absent.xml")))
                .hasMessageContainingAll("absent.xml", "FILE_DOESNT_EXIST");
        assertThatThrownBy(() -> read("config.xml", " ".repeat(3_000_000))).hasMessageContaining("2 MiB");
    }

    private NodeSettings read(String name, String content) throws IOException {
        return ConfigurationReader.read(write(name, content), Map.of("REPLICA", "r1"), ignored);
    }

    private Path write(String name, String content) throws IOException {
        Files.createDirectories(directory.resolve(name).getParent());
        return Files.writeString(directory.resolve(name), content);
    }
}
