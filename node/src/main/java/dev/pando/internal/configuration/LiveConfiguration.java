package dev.pando.internal.configuration;

import static java.util.Objects.requireNonNull;

import dev.pando.core.Cluster;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running node's configuration, whose clusters, macros and users can be replaced. Any thread may use it. */
public final class LiveConfiguration {
    private static final Logger LOG = LoggerFactory.getLogger(LiveConfiguration.class);
    private static final List<String> RELOADABLE = List.of("macros", "clusters", "users");

    private final NodeSettings opened;
    private final AtomicReference<State> state;

    /**
     * What is in force, and where it came from.
     *
     * @param given what the application last gave, which may add to its source
     * @param pending the parts that have changed, and take a restart
     */
    private record State(
            NodeSettings current, NodeSettings given, Optional<ConfigurationSource> source, List<String> pending) {}

    public LiveConfiguration(NodeSettings settings, Optional<ConfigurationSource> source) {
        this.opened = settings;
        this.state = new AtomicReference<>(new State(settings, settings, source, List.of()));
    }

    public NodeSettings current() {
        return state().current();
    }

    /** Takes what can be taken from another configuration. */
    public void replace(NodeSettings next, Optional<ConfigurationSource> source) {
        state.set(
                new State(with(next.macros(), next.clusters(), next.users()), next, source, differences(opened, next)));
        warnings().forEach(warning -> LOG.warn("{}", warning));
    }

    /** Reads the files again, if there are any. A mistake in them changes nothing. */
    public void reload() {
        state.updateAndGet(old -> old.source()
                .map(source -> {
                    NodeSettings read = ConfigurationReader.read(source.file());
                    return new State(
                            with(
                                    keepingChanges(NodeSettings::macros, read, source, old.given()),
                                    keepingChanges(NodeSettings::clusters, read, source, old.given()),
                                    keepingChanges(NodeSettings::users, read, source, old.given())),
                            old.given(),
                            old.source(),
                            differences(source.loaded(), read));
                })
                .orElse(old));
        warnings().forEach(warning -> LOG.warn("{}", warning));
    }

    public List<String> warnings() {
        List<String> pending = state().pending();
        return pending.isEmpty()
                ? List.of()
                : List.of("These parts of the configuration have changed, but take a restart: "
                        + String.join(", ", pending));
    }

    private State state() {
        return requireNonNull(state.get());
    }

    private NodeSettings with(Map<String, String> macros, Map<String, Cluster> clusters, Map<String, User> users) {
        SettingsBuilder builder = new SettingsBuilder(opened);
        builder.replaceReloadable(macros, clusters, users);
        return builder.build();
    }

    /** Returns the entries that the files have now, under those that the application laid over them. */
    private static <V> Map<String, V> keepingChanges(
            Function<NodeSettings, Map<String, V>> part,
            NodeSettings read,
            ConfigurationSource source,
            NodeSettings given) {
        Map<String, V> entries = new TreeMap<>(part.apply(read));
        part.apply(given).forEach((name, value) -> {
            if (!value.equals(part.apply(source.loaded()).get(name))) {
                entries.put(name, value);
            }
        });
        return entries;
    }

    /** Goes by the record's components, so that a new one cannot be forgotten. */
    private static List<String> differences(NodeSettings old, NodeSettings next) {
        return Stream.of(NodeSettings.class.getRecordComponents())
                .filter(part -> !RELOADABLE.contains(part.getName())
                        && !Objects.equals(valueOf(part, old), valueOf(part, next)))
                .map(RecordComponent::getName)
                .toList();
    }

    private static Object valueOf(RecordComponent part, NodeSettings settings) {
        try {
            return part.getAccessor().invoke(settings);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Cannot read " + part, e);
        }
    }
}
