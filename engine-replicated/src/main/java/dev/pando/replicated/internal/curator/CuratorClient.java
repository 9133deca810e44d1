package dev.pando.replicated.internal.curator;

import java.util.List;
import org.apache.curator.framework.CuratorFramework;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.data.ACL;

/** A started Curator client, and what depends on whose it is: where nodes go, who may use them, and how it ends. */
interface CuratorClient {
    CuratorFramework curator();

    /** Returns the node under which all others are, or an empty string for ZooKeeper's own root. */
    String root();

    /** Returns the servers' addresses, for messages. */
    String servers();

    /** Says who this client is to ZooKeeper, for messages, and so without a password. */
    String credentials();

    List<ACL> aclOf(String absolutePath, CreateMode mode);

    /** Sees to it that the ephemeral nodes and the watches go. */
    void release(SessionTraces traces);
}
