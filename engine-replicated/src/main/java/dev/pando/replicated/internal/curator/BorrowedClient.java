package dev.pando.replicated.internal.curator;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.util.List;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.imps.CuratorFrameworkState;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.Watcher;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.proto.CreateRequest;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The application's own client. Its session outlives the node, and Pando never closes it. */
final class BorrowedClient implements CuratorClient {
    private static final Logger LOG = LoggerFactory.getLogger(BorrowedClient.class);

    /** Without the namespace, which Curator would create under its own retries. */
    private final CuratorFramework curator;

    private final String root;

    BorrowedClient(CuratorFramework application) {
        if (application.getState() != CuratorFrameworkState.STARTED) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "The application's CuratorFramework must be started and not closed, but is "
                            + application.getState());
        }
        String namespace = application.getNamespace();
        this.root = namespace.isEmpty() ? "" : "/" + namespace;
        this.curator = application.usingNamespace(null);
    }

    @Override
    public CuratorFramework curator() {
        return curator;
    }

    @Override
    public String root() {
        return root;
    }

    @Override
    public String servers() {
        return curator.getZookeeperClient().getCurrentConnectionString();
    }

    @Override
    public String credentials() {
        return "the application's CuratorFramework";
    }

    /** Curator's interface shows its ACL provider only through the operations that it builds. */
    @Override
    public List<ACL> aclOf(String absolutePath, CreateMode mode) {
        try {
            Op create = curator.transactionOp()
                    .create()
                    .withMode(mode)
                    .forPath(absolutePath, new byte[0])
                    .get();
            return ((CreateRequest) create.toRequestRecord()).getAcl();
        } catch (Exception refusal) {
            throw new PandoException(
                    ErrorCode.KEEPER_EXCEPTION,
                    "The application's CuratorFramework cannot create %s: %s".formatted(absolutePath, refusal),
                    refusal);
        }
    }

    /** Does not wait. Without a connection, Curator goes on trying to delete the nodes after Pando has gone. */
    @Override
    public void release(SessionTraces traces) {
        try {
            for (String path : traces.ephemeralNodes()) {
                curator.delete().quietly().guaranteed().inBackground().forPath(path);
            }
            ZooKeeper handle = curator.getZookeeperClient().getZooKeeper();
            for (SessionTraces.Watch watch : traces.watches()) {
                handle.removeWatches(
                        watch.path(),
                        watch,
                        Watcher.WatcherType.Children,
                        /* local= */ true,
                        (code, path, context) -> {},
                        null);
            }
        } catch (Exception closed) {
            LOG.debug("The node's ephemeral nodes and watches stay until the application's session ends", closed);
        }
    }
}
