package dev.pando.testkit.internal.cluster;

import dev.pando.core.Address;
import dev.pando.core.internal.seam.Seams;
import dev.pando.internal.configuration.NodeSettings;
import dev.pando.internal.node.Node;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The place of one node: an address, a disk and a wall clock, which outlast its processes. */
public interface Machine {
    Address address();

    Path dataDirectory();

    /** Returns where HTTP clients reach the node, if it is on a real port. */
    Optional<URI> url();

    /** Starts a process whose node runs on {@code wrap} of the machine's seams. */
    Node boot(NodeSettings settings, UnaryOperator<Seams> wrap);

    /** Closes the node, and ends its process. */
    void shutDown();

    /** Makes every later call of the process to its disk, its peers and ZooKeeper fail. It does not wait. */
    void revoke();

    /** Ends the process, if there is one, and lets it tidy nothing. */
    void crash();

    /** As {@link #crash}, and loses writes that were not synced. */
    void cutPower();

    /** Deletes the data directory. No process is running. */
    void wipe();

    void setSkew(Duration ahead);

    /** Sets whether the disk has no more room than is freed from now on. */
    void setDiskFull(boolean full);

    /** Changes each file under a directory, behind the node's back. */
    void corrupt(Path directory, UnaryOperator<byte[]> damage);

    void cutFromZooKeeper();

    void expireSession();

    /** Returns the objects that Pando's own tests may ask for by class. */
    List<Object> internals();
}
