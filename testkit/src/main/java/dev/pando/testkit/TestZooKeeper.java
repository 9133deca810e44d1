package dev.pando.testkit;

import dev.pando.testkit.internal.cluster.Conditions;

/** The ZooKeeper of a {@link TestCluster}. */
public final class TestZooKeeper {
    private final Conditions conditions;

    TestZooKeeper(Conditions conditions) {
        this.conditions = conditions;
    }

    /** Returns where other clients reach it. A simulated one has no such place, and throws. */
    public String connectString() {
        return conditions
                .world()
                .zooKeeperConnectString()
                .orElseThrow(() -> new IllegalStateException("A simulated ZooKeeper has no address; use Mode.REAL"));
    }

    /** Takes it down, with its data kept. One that runs outside this JVM is left running, and every node is cut off. */
    public void stop() {
        conditions.stopZooKeeper();
    }

    /** Undoes {@link #stop}. */
    public void start() {
        conditions.startZooKeeper();
    }

    /** Deletes all that the cluster keeps there, and ends every session. */
    public void empty() {
        conditions.world().emptyZooKeeper();
    }
}
