package dev.pando.cli.internal;

import dev.pando.Configuration;
import dev.pando.Pando;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "server", description = "Serves one node over HTTP until interrupted.")
final class ServerCommand implements Callable<Integer> {
    private static final int DEFAULT_PORT = 8123;

    private final Console console;

    @Option(names = "--config", paramLabel = "FILE", description = "A ClickHouse-style XML or YAML file.")
    private @Nullable Path file;

    @Option(names = "--path", paramLabel = "DIR", description = "The data directory, in place of the file's.")
    private @Nullable Path path;

    @Option(
            names = "--http-port",
            paramLabel = "P",
            description = "The port, in place of the file's; 8123 if neither gives one.")
    private @Nullable Integer port;

    ServerCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Pando node = Pando.open(configuration());
        console.print("http://" + node.address().orElseThrow() + "\n");
        Service.runUntilSignal(node::close);
        return 0;
    }

    private Configuration configuration() {
        Configuration base;
        if (file != null) {
            base = Configuration.load(file);
        } else if (path != null) {
            base = Configuration.builder(path).build();
        } else {
            throw new PandoException(ErrorCode.BAD_ARGUMENTS, "Give --config FILE or --path DIR");
        }
        return base.toBuilder()
                .dataDirectory(Objects.requireNonNullElse(path, base.dataDirectory()))
                .httpPort(Objects.requireNonNullElse(port, base.httpPort().orElse(DEFAULT_PORT)))
                .build();
    }
}
