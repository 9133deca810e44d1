package dev.pando.testkit;

import dev.pando.Pando;
import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Probe;
import dev.pando.core.table.Part;
import dev.pando.internal.node.Node;
import dev.pando.mergetree.internal.table.MergeTreeTable;
import dev.pando.replicated.internal.table.ReplicatedTable;
import dev.pando.testkit.internal.cluster.ClusterMember;
import dev.pando.testkit.internal.cluster.Mishaps;
import dev.pando.testkit.internal.cluster.Settling;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One node of a {@link TestCluster}, through all its restarts. While it is down, using it fails with ABORTED. A table
 * is named {@code table} or {@code database.table}, as it is and not as SQL. The threads that may use the cluster may use it.
 */
public final class TestNode {
    private final ClusterMember member;
    private final Settling settling;

    TestNode(ClusterMember member, Settling settling) {
        this.member = member;
        this.settling = settling;
    }

    /** Returns a name such as {@code s1r2}, which is also the macro {@code replica}. */
    public String name() {
        return member.name();
    }

    /** Returns the number of its shard, from 1. */
    public int shard() {
        return member.shard();
    }

    /** Returns the address by which its peers know it. */
    public Address address() {
        return member.machine().address();
    }

    /** Returns where HTTP clients reach it. A simulated node has no such place, and throws. */
    public URI url() {
        return member.machine()
                .url()
                .orElseThrow(() -> new IllegalStateException("A simulated node has no URL; use Mode.REAL"));
    }

    /** Returns the node as an application holds it. Each start makes a new one. */
    public Pando pando() {
        return member.pando();
    }

    /** Runs one statement, as {@link Pando#execute} does. */
    public void execute(String sql, @Nullable Object @Nullable ... parameters) {
        pando().execute(sql, parameters);
    }

    /** Runs one statement, and returns all its rows. */
    public List<List<@Nullable Object>> query(String sql, @Nullable Object @Nullable ... parameters) {
        return pando().query(sql, parameters).toList();
    }

    /** Runs statements that are separated by semicolons, and returns their rows as TabSeparated, less the last line end. */
    public String text(String script) {
        String text = member.runScript(script);
        return text.endsWith("\n") ? text.substring(0, text.length() - 1) : text;
    }

    public boolean isRunning() {
        return member.isRunning();
    }

    /** Closes the node in good order, if it is running. */
    public void stop() {
        member.stop();
    }

    /** Ends the node as {@code kill -9} does: what it wrote stays, and it tidies nothing. */
    public void crash() {
        member.crash();
    }

    /** As {@link #crash}, and the disk loses writes that were not synced. */
    public void cutPower() {
        member.cutPower();
    }

    /** Starts a node that is down. */
    public void start() {
        member.start();
    }

    /** Stops the node if it is running, and starts it. */
    public void restart() {
        stop();
        start();
    }

    /** Stops the node if it is running, and deletes all its data. It starts again with no tables. */
    public void wipe() {
        stop();
        member.machine().wipe();
    }

    /** Keeps the node from ZooKeeper until {@link TestCluster#heal}. It still reaches its peers. */
    public void cutFromZooKeeper() {
        settling.conditions().cutFromZooKeeper(member.machine());
    }

    /** Ends the node's ZooKeeper session. It goes on to open another. */
    public void expireSession() {
        member.machine().expireSession();
    }

    /** Has the next such message of this node go astray. Several losses of one kind strike in order. */
    public void loseNext(Message message, Loss loss) {
        member.mishaps().plan(Mishaps.Request.valueOf(message.name()), Mishaps.Fate.valueOf(loss.name()));
    }

    /** Returns how many losses have yet to strike. */
    public int pendingLosses() {
        return member.mishaps().plannedCount();
    }

    /** Delays each request of this node, to a peer or to ZooKeeper, until {@link TestCluster#heal}. */
    public void delayRequests(Duration delay) {
        member.mishaps().setDelay(TestCluster.requireNotNegative(delay));
    }

    /** Leaves the disk only the room that is freed from now on, until {@link TestCluster#heal}. */
    public void fillDisk() {
        member.setDiskFull(true);
    }

    /** Changes every byte of a part's files on this node. Their names and sizes stay. */
    public void corruptPart(String table, String part) {
        MergeTreeTable found = member.table(table, MergeTreeTable.class);
        Path directory = found.partDetails().stream()
                .filter(details -> details.part().name().equals(part))
                .findFirst()
                .orElseThrow(() -> new PandoException(
                        ErrorCode.NO_SUCH_DATA_PART,
                        "%s has no part %s of %s, only %s"
                                .formatted(
                                        name(),
                                        part,
                                        table,
                                        found.parts().stream().map(Part::name).toList())))
                .directory();
        member.machine().corrupt(directory, bytes -> {
            for (int at = 0; at < bytes.length; at++) {
                bytes[at]++;
            }
            return bytes;
        });
    }

    /** Sets how far this node's wall clock is ahead of the cluster's, or behind it if negative. */
    public void skewClock(Duration ahead) {
        member.machine().setSkew(ahead);
    }

    /** Stops some work on the tables that the node has now, until {@link #release} or a restart. */
    public void hold(Work work) {
        member.setHeld(work.sql(), true);
    }

    public void release(Work work) {
        member.setHeld(work.sql(), false);
    }

    /** Returns what ZooKeeper has of a replicated table's log, oldest first, whether or not this node has applied it. */
    public List<LogRecord> readLog(String table) {
        return member.table(table, ReplicatedTable.class).readLog().stream()
                .map(item -> new LogRecord(item.index(), item.replica(), item.kind(), item.parts(), item.description()))
                .toList();
    }

    /**
     * Applies the next entry of a table's log, waits for the work that it brings, and returns its items.
     *
     * @throws IllegalStateException unless {@link Work#LOG} is held and the log has another entry
     */
    public List<LogRecord> stepLog(String table) {
        ReplicatedTable replica = member.table(table, ReplicatedTable.class);
        if (!member.isHeld(Work.LOG.sql())) {
            throw new IllegalStateException(
                    "%s follows its log by itself: call hold(Work.LOG) first".formatted(name()));
        }
        long next = settling.readAtRest(replica::status).logIndex() + 1;
        List<LogRecord> items =
                readLog(table).stream().filter(item -> item.index() == next).toList();
        if (items.isEmpty()) {
            throw new IllegalStateException("The log of %s has no entry %d for %s".formatted(table, next, name()));
        }
        replica.pullOneEntry();
        if (settling.readAtRest(replica::status).logIndex() < next) {
            throw new AssertionError("%s has not applied entry %d of %s".formatted(name(), next, table));
        }
        return items;
    }

    /** Stops the next operation of this node that comes to a point. Run it with {@link TestCluster#startClient}. */
    public Pause pauseAt(Point point) {
        return new Pause(member.newGate(Probe.Point.valueOf(point.name())));
    }

    /** Returns an internal object of this node, for Pando's own tests. What there is may change in any release. */
    public <T> T unwrap(Class<T> type) {
        return type == Node.class
                ? type.cast(member.node())
                : TestCluster.pick(type, member.machine().internals());
    }

    @Override
    public String toString() {
        return name();
    }

    ClusterMember member() {
        return member;
    }
}
