package dev.pando.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.pando.core.Address;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The processes of {@code reference/clickhouse-cluster}: ZooKeeper and four ClickHouse servers, on loopback. */
final class ClickHouseCluster implements AutoCloseable {
    private final Process process;
    private final Map<String, Address> addresses = new HashMap<>();

    ClickHouseCluster(Path script, Path directory, int basePort) throws IOException {
        process = new ProcessBuilder(script.toString(), directory.toString(), Integer.toString(basePort))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        // Once all answer, it prints a name and an address for each, and ZooKeeper's last.
        BufferedReader lines = process.inputReader(UTF_8);
        while (!addresses.containsKey("zookeeper")) {
            String line = lines.readLine();
            if (line == null) {
                throw new IOException("The ClickHouse cluster did not start");
            }
            String[] fields = line.replace("http://", "").split(" ", 2);
            addresses.put(fields[0], Address.parse(fields[1]));
        }
    }

    Address address(String name) {
        return requireNonNull(addresses.get(name));
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
