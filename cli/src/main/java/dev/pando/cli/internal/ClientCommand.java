package dev.pando.cli.internal;

import dev.pando.cli.internal.shell.RemoteConnection;
import dev.pando.cli.internal.shell.Servers;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "client",
        description = "Runs SQL on servers over HTTP. With no query it is a shell, or reads statements from a pipe.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footerHeading = "%nExamples:%n",
        footer = {
            "  pando client --url http://127.0.0.1:8123",
            "  pando client -q \"SELECT * FROM t INTO OUTFILE 't.csv.gz'\"",
            "  pando client --url a:8123,b:8123 -q \"INSERT INTO t FROM INFILE '*.csv'\""
        })
final class ClientCommand implements Callable<Integer> {
    private final Console console;

    @Option(
            names = "--url",
            paramLabel = "URL",
            split = ",",
            defaultValue = "http://127.0.0.1:8123",
            description =
                    "A server; ${DEFAULT-VALUE} by default. Of several, each takes inserts in turn, and the first that can be reached takes the rest.")
    private List<String> urls = List.of();

    @Option(
            names = {"-u", "--user"},
            paramLabel = "NAME",
            description = "The user, on a server that has users.")
    private @Nullable String user;

    @Option(
            names = "--password",
            paramLabel = "P",
            arity = "0..1",
            interactive = true,
            prompt = "Password: ",
            description = "Asks for the password if it is not given. PANDO_PASSWORD in the environment also holds one.")
    private @Nullable String password;

    @Mixin
    private SqlOptions sql = new SqlOptions();

    ClientCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        Servers servers = new Servers(
                urls,
                Optional.ofNullable(user),
                Optional.ofNullable(password).or(() -> Optional.ofNullable(System.getenv("PANDO_PASSWORD"))));
        sql.run(console, session -> session.runOn(new RemoteConnection(servers)));
        return 0;
    }
}
