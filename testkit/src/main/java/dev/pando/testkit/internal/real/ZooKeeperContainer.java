package dev.pando.testkit.internal.real;

import static java.util.Objects.requireNonNull;

import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports.Binding;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;

/** ZooKeeper's official image, run by Testcontainers. No other class needs that library. */
public final class ZooKeeperContainer implements AutoCloseable {
    private static final String IMAGE = "zookeeper:3.9";
    private static final int PORT = 2181;

    private final GenericContainer<?> container = new GenericContainer<>(IMAGE);

    ZooKeeperContainer() {
        container
                .withExposedPorts(PORT)
                .withCreateContainerCmdModifier(command -> requireNonNull(command.getHostConfig())
                        .withPortBindings(new PortBinding(Binding.bindIp("127.0.0.1"), new ExposedPort(PORT))));
        container.start();
    }

    public static boolean isDockerAvailable() {
        return DockerClientFactory.instance().isDockerAvailable();
    }

    String connectString() {
        return container.getHost() + ":" + container.getMappedPort(PORT);
    }

    @Override
    public void close() {
        container.stop();
    }
}
