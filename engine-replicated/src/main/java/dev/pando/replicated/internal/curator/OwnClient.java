package dev.pando.replicated.internal.curator;

import dev.pando.core.internal.jdk.DaemonThreads;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryNTimes;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.client.ZKClientConfig;
import org.apache.zookeeper.data.ACL;

/** A client that Pando makes for one node, with one session, and closes with it. */
final class OwnClient implements CuratorClient {
    private final DaemonThreads threads = new DaemonThreads("pando-curator");
    private final String servers;
    private final String root;
    private final Optional<DigestIdentity> identity;
    private final CuratorFramework curator;

    /** The chroot is kept from ZooKeeper's client, which could not create it from inside. */
    OwnClient(
            String servers,
            String root,
            Optional<DigestIdentity> identity,
            Duration sessionTimeout,
            Duration operationTimeout) {
        this.servers = servers;
        this.root = root;
        this.identity = identity;
        int sessionMillis = Math.toIntExact(sessionTimeout.toMillis());
        int operationMillis = Math.toIntExact(operationTimeout.toMillis());
        ZKClientConfig client = new ZKClientConfig();
        // Bounds the one synchronous request, which ends the session.
        client.setProperty(ZKClientConfig.ZOOKEEPER_REQUEST_TIMEOUT, Integer.toString(operationMillis));
        CuratorFrameworkFactory.Builder builder = CuratorFrameworkFactory.builder()
                .connectString(servers)
                .sessionTimeoutMs(sessionMillis)
                .connectionTimeoutMs(Math.min(operationMillis, sessionMillis))
                .retryPolicy(new RetryNTimes(0, 0))
                .ensembleTracker(false)
                .zkClientConfig(client)
                .threadFactory(threads)
                .runSafeService(Runnable::run)
                .waitForShutdownTimeoutMs(operationMillis);
        identity.ifPresent(digest -> builder.authorization("digest", digest.encode()));
        this.curator = builder.build();
        curator.start();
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
        return servers;
    }

    @Override
    public String credentials() {
        return identity.map(digest -> "the identity of user " + digest).orElse("a node that has no identity");
    }

    @Override
    public List<ACL> aclOf(String absolutePath, CreateMode mode) {
        return identity.isPresent() ? ZooDefs.Ids.CREATOR_ALL_ACL : ZooDefs.Ids.OPEN_ACL_UNSAFE;
    }

    /** Ends the session, which takes its traces along, and waits for the client's threads. */
    @Override
    public void release(SessionTraces traces) {
        // An interrupted client would leave its session open and its threads running.
        boolean interrupted = Thread.interrupted();
        curator.close();
        threads.awaitEnd();
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
