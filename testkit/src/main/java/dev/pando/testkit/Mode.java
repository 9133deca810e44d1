package dev.pando.testkit;

/** What a {@link TestCluster} runs on. The nodes' own code is the same in every mode. */
public enum Mode {
    /** Seeded models of time, threads, disks, the network and ZooKeeper. A seed always takes the same course. */
    SIMULATED,

    /** Real threads, files and sockets, with a ZooKeeper server in this JVM, or one at an address that is given. */
    REAL,

    /** As {@link #REAL}, with an ensemble of three ZooKeeper servers in this JVM. */
    ENSEMBLE,

    /** As {@link #REAL}, with ZooKeeper in a container. It needs Testcontainers on the class path, and Docker. */
    CONTAINER
}
