package dev.pando.replicated.internal.curator;

import java.time.Duration;

/** Makes a node's keeper on a client that exists already. It keeps Curator's types out of the node's configuration. */
public interface KeeperSource {
    CuratorKeeper open(Duration operationTimeout);
}
