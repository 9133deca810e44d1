package dev.pando.testkit.internal.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.Configuration;
import dev.pando.Pando;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Probe;
import dev.pando.core.internal.storage.Storage;
import dev.pando.core.table.TableName;
import dev.pando.internal.catalog.NodeCatalog;
import dev.pando.internal.configuration.NodeSettings;
import dev.pando.internal.node.Node;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One node of a cluster, through all its lives. One thread at a time starts and stops it; any may crash it. */
public final class ClusterMember {
    private final String name;
    private final int shard;
    private final Machine machine;
    private final NodeSettings settings;
    private final Conditions conditions;
    private final Mishaps mishaps = new Mishaps();
    private final AtomicReference<@Nullable Running> running = new AtomicReference<>();
    private volatile boolean isDiskFull;

    /** A process whose node is open. */
    record Running(ClusterMember member, Life life, Node node, Pando pando) {}

    public ClusterMember(String name, int shard, Machine machine, Configuration configuration, Conditions conditions) {
        this.name = name;
        this.shard = shard;
        this.machine = machine;
        this.settings = PandoAccess.settings(configuration);
        this.conditions = conditions;
    }

    public String name() {
        return name;
    }

    public int shard() {
        return shard;
    }

    public Machine machine() {
        return machine;
    }

    public Mishaps mishaps() {
        return mishaps;
    }

    public boolean isRunning() {
        return running.get() != null;
    }

    public Pando pando() {
        return requireRunning().pando();
    }

    public Node node() {
        return requireRunning().node();
    }

    /** Returns a table, whose name is {@code table} or {@code database.table}, if the node has it. */
    Optional<Storage> findTable(String table) {
        int dot = table.indexOf('.');
        TableName full = new TableName(
                dot < 0 ? NodeCatalog.DEFAULT_DATABASE : table.substring(0, dot), table.substring(dot + 1));
        NodeCatalog catalog = node().services().catalog();
        return catalog.exists(full) ? Optional.of(catalog.table(full)) : Optional.empty();
    }

    /** Returns a table that must exist, and be of that engine. */
    public <T extends Storage> T table(String table, Class<T> engine) {
        Storage found = findTable(table)
                .orElseThrow(
                        () -> new PandoException(ErrorCode.UNKNOWN_TABLE, "%s has no table %s".formatted(name, table)));
        if (!engine.isInstance(found)) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "This does not apply to %s, whose engine is %s".formatted(found.name(), found.engine()));
        }
        return engine.cast(found);
    }

    /** Runs statements, and returns their rows as TabSeparated. */
    public String runScript(String script) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        try {
            pando().runScript(script, output, "TabSeparated");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return output.toString(UTF_8);
    }

    public void start() {
        if (isRunning()) {
            throw new IllegalStateException(name + " is already running");
        }
        Life life = new Life(conditions);
        try {
            Node node = machine.boot(settings, seams -> life.wrap(seams, machine.address(), mishaps));
            running.set(new Running(this, life, node, PandoAccess.newPando(node, () -> end(life))));
        } catch (RuntimeException | Error e) {
            machine.crash();
            throw e;
        }
        conditions.noteProgress();
    }

    public void stop() {
        running().ifPresent(process -> process.pando().close());
    }

    public void crash() {
        kill(machine::crash);
    }

    public void cutPower() {
        kill(machine::cutPower);
    }

    public void setDiskFull(boolean full) {
        isDiskFull = full;
        machine.setDiskFull(full);
    }

    public void heal() {
        mishaps.clear();
        if (isDiskFull) {
            setDiskFull(false);
        }
    }

    /** Stops or starts an activity, by its name in SYSTEM STOP. */
    public void setHeld(String activity, boolean isHeld) {
        Running process = requireRunning();
        process.pando().execute((isHeld ? "SYSTEM STOP " : "SYSTEM START ") + activity);
        if (isHeld) {
            process.life().held().add(activity);
        } else {
            process.life().held().remove(activity);
        }
    }

    public boolean isHeld(String activity) {
        return requireRunning().life().held().contains(activity);
    }

    public Gate newGate(Probe.Point point) {
        Gate gate = new Gate(conditions.world(), point, name);
        List<Gate> gates = requireRunning().life().gates();
        gates.removeIf(Gate::isOpen);
        gates.add(gate);
        return gate;
    }

    /** Lets every stopped operation go on. */
    public void openGates() {
        running().ifPresent(process -> process.life().gates().forEach(Gate::open));
    }

    Optional<Running> running() {
        return Optional.ofNullable(running.get());
    }

    /** Returns whether the test itself keeps this node from doing all its work. */
    boolean isImpaired() {
        return isDiskFull
                || running().map(process -> !process.life().held().isEmpty()).orElse(true);
    }

    private void kill(Runnable killing) {
        Running process = running.getAndSet(null);
        // A real machine waits for its threads, so those at gates must leave first, and be able to tidy nothing.
        machine.revoke();
        if (process != null) {
            process.life().gates().forEach(Gate::abort);
        }
        killing.run();
        if (process != null) {
            process.pando().close();
        }
        conditions.noteProgress();
    }

    private void end(Life life) {
        Running process = running.get();
        if (process != null && process.life() == life && running.compareAndSet(process, null)) {
            life.gates().forEach(Gate::open);
            machine.shutDown();
            conditions.noteProgress();
        }
    }

    private Running requireRunning() {
        return running()
                .orElseThrow(() -> new PandoException(ErrorCode.ABORTED, "Node %s is not running".formatted(name)));
    }
}
