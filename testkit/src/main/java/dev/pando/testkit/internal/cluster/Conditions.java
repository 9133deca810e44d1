package dev.pando.testkit.internal.cluster;

import dev.pando.core.Address;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** What the members of a cluster share: which links are cut, and a count of the times that any of them moved on. */
public final class Conditions {
    private final World world;
    private final Set<Link> cutLinks = ConcurrentHashMap.newKeySet();
    private final Set<Address> cutFromZooKeeper = ConcurrentHashMap.newKeySet();
    private final AtomicLong progress = new AtomicLong();
    private volatile boolean isZooKeeperStopped;

    private record Link(Address from, Address to) {}

    public Conditions(World world) {
        this.world = world;
    }

    public World world() {
        return world;
    }

    public void cut(Address from, Address to) {
        cutLinks.add(new Link(from, to));
    }

    public void cutFromZooKeeper(Machine machine) {
        cutFromZooKeeper.add(machine.address());
        machine.cutFromZooKeeper();
    }

    public void stopZooKeeper() {
        isZooKeeperStopped = true;
        world.stopZooKeeper();
    }

    public void startZooKeeper() {
        world.startZooKeeper();
        isZooKeeperStopped = false;
    }

    public void heal() {
        cutLinks.clear();
        startZooKeeper();
        world.heal();
        cutFromZooKeeper.clear();
    }

    boolean isCut(Address from, Address to) {
        return cutLinks.contains(new Link(from, to));
    }

    boolean reachesZooKeeper(Address node) {
        return !isZooKeeperStopped && !cutFromZooKeeper.contains(node);
    }

    boolean isImpaired() {
        return isZooKeeperStopped || !cutLinks.isEmpty() || !cutFromZooKeeper.isEmpty();
    }

    long progress() {
        return progress.get();
    }

    void noteProgress() {
        progress.incrementAndGet();
        world.signal();
    }
}
