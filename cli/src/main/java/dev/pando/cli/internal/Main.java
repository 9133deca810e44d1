package dev.pando.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.testkit.internal.simulation.workload.BuiltInWorkload;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Parses the command line and runs a subcommand. The exit status is 1 for a failure and 2 for bad usage. */
@Command(
        name = "pando",
        description = "Embedded, replicated table engines after ClickHouse's.",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        versionProvider = Main.Version.class)
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        // Unlike System.out, this stream reports a closed pipe, which stops a long query.
        OutputStream output = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16);
        System.exit(run(new Console(System.in, output, System.err, Console.isAttachedToTerminal()), arguments));
    }

    /** Runs a command line, and returns its exit status. */
    public static int run(Console console, String... arguments) {
        return new CommandLine(new Main())
                .addSubcommand(new DemoCommand(console))
                .addSubcommand(new LocalCommand(console))
                .addSubcommand(new ClientCommand(console))
                .addSubcommand(new ServerCommand(console))
                .addSubcommand(new ClusterCommand(console))
                .addSubcommand(new SimulateCommand(console, BuiltInWorkload::simulator))
                .addSubcommand(new LabCommand(console))
                .addSubcommand(new InspectCommand(console))
                .setExpandAtFiles(false)
                .setOut(new PrintWriter(console.output(), true, UTF_8))
                .setErr(new PrintWriter(console.errors(), true, UTF_8))
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    console.report(failure);
                    return 1;
                })
                .execute(arguments);
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "pando "
                        + Objects.requireNonNullElse(
                                Main.class.getPackage().getImplementationVersion(), "(not packaged)")
            };
        }
    }
}
