package dev.pando.systemtests.released;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.Address;
import dev.pando.core.Cluster;
import dev.pando.core.Shard;
import dev.pando.core.internal.setting.Settings;
import dev.pando.internal.configuration.SettingsBuilder;
import dev.pando.internal.node.Node;
import dev.pando.internal.statement.Parameters;
import dev.pando.internal.statement.Request;
import dev.pando.internal.statement.Result;
import dev.pando.internal.statement.Session;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The nodes a, b and c, under addresses that are the same in every run, since outboxes and logs store them. */
abstract class Site implements AutoCloseable {
    static final List<String> NODES = List.of("a", "b", "c");

    final Map<String, Node> running = new HashMap<>();

    static Address address(String node) {
        return new Address(node, 8123);
    }

    static SettingsBuilder settings(String node, Path directory) {
        SettingsBuilder settings = new SettingsBuilder(directory);
        settings.timeZone(ZoneId.of("UTC"));
        settings.macro("replica", node);
        settings.distributedDdlPath("/tasks");
        settings.cluster(cluster("pair", true, "a", "b"));
        settings.cluster(cluster("copies", false, "a", "b"));
        settings.cluster(cluster("far", true, "b", "c"));
        return settings;
    }

    /** Returns the rows of a statement as TabSeparated. */
    final String sql(String node, String statement) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        try (Result result = running.get(node)
                .runner()
                .run(Request.parse(statement, new Parameters(Settings.NONE)), new Session(), "TabSeparated")) {
            result.writeTo(output);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return output.toString(UTF_8).stripTrailing();
    }

    @Override
    public abstract void close();

    private static Cluster cluster(String name, boolean isInternal, String first, String second) {
        return new Cluster(name, List.of(new Shard(1, isInternal, List.of(address(first), address(second)))));
    }
}
