package dev.pando.cli.internal;

import dev.pando.Pando;
import dev.pando.cli.internal.shell.LocalConnection;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "local",
        description = "Runs SQL on one embedded node. With no query it is a shell, or reads statements from a pipe.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footerHeading = "%nExamples:%n",
        footer = {
            "  pando local --path data",
            "  pando local -q \"SELECT count() FROM file('logs/*.jsonl.gz')\"",
            "  pando local -q \"SELECT * FROM file('a.csv') INTO OUTFILE 'a.parquet'\"",
            "  pando local --path data -q \"INSERT INTO t FORMAT CSV\" < rows.csv"
        })
final class LocalCommand implements Callable<Integer> {
    private final Console console;

    @Option(names = "--path", paramLabel = "DIR", description = "The data directory; a temporary one if left out.")
    private @Nullable Path path;

    @Mixin
    private SqlOptions sql = new SqlOptions();

    LocalCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        sql.run(console, session -> {
            if (path != null) {
                run(path, session);
                return;
            }
            try (ScratchDirectory scratch = ScratchDirectory.create()) {
                run(scratch.path(), session);
            }
        });
        return 0;
    }

    private static void run(Path directory, SqlOptions.Session session) throws IOException {
        try (Pando node = Pando.open(directory)) {
            session.runOn(new LocalConnection(node));
        }
    }
}
