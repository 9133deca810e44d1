package dev.pando.benchmarks;

import java.io.IOException;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.TimeUnit;

/** A ZooKeeper server on loopback in a JVM of its own, so that its threads and its CPU time are not counted as a node's. */
final class ZooKeeperProcess implements AutoCloseable {
    private static final Duration LONGEST_START = Duration.ofSeconds(60);

    private final Process process;
    private final int port;

    ZooKeeperProcess(Path directory) throws IOException, InterruptedException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Properties settings = new Properties();
        settings.setProperty("dataDir", Files.createDirectories(directory).toString());
        settings.setProperty("clientPortAddress", "127.0.0.1");
        settings.setProperty("clientPort", Integer.toString(port));
        settings.setProperty("admin.enableServer", "false");
        Path file = directory.resolve("zoo.cfg");
        try (OutputStream out = Files.newOutputStream(file)) {
            settings.store(out, null);
        }
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        "org.apache.zookeeper.server.ZooKeeperServerMain",
                        file.toString())
                .inheritIO()
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        awaitListening();
    }

    String address() {
        return "127.0.0.1:" + port;
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }

    private void awaitListening() throws IOException, InterruptedException {
        long start = System.nanoTime();
        while (true) {
            try {
                new Socket(InetAddress.getLoopbackAddress(), port).close();
                return;
            } catch (ConnectException e) {
                if (process.waitFor(100, TimeUnit.MILLISECONDS)
                        || System.nanoTime() - start > LONGEST_START.toNanos()) {
                    throw new IOException("ZooKeeper did not start on " + address(), e);
                }
            }
        }
    }
}
