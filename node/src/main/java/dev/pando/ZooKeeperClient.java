package dev.pando;

import static java.util.Objects.requireNonNull;

import dev.pando.replicated.internal.curator.CuratorKeeper;
import dev.pando.replicated.internal.curator.KeeperSource;
import org.apache.curator.framework.CuratorFramework;

/**
 * The application's own connection to ZooKeeper, for {@link Configuration.Builder#zooKeeper(ZooKeeperClient)}. This is
 * the only class of the API that names a Curator type.
 */
public final class ZooKeeperClient {
    private final KeeperSource source;

    private ZooKeeperClient(KeeperSource source) {
        this.source = source;
    }

    /**
     * Lends a client, which must be started before the node opens and is never closed by it. Pando's nodes go under the
     * client's namespace and get their ACLs from its provider. Its retry policy and its compression are not used.
     */
    public static ZooKeeperClient of(CuratorFramework curator) {
        requireNonNull(curator);
        return new ZooKeeperClient(operationTimeout -> CuratorKeeper.borrowing(curator, operationTimeout));
    }

    KeeperSource source() {
        return source;
    }
}
