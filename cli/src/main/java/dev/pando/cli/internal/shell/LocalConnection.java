package dev.pando.cli.internal.shell;

import dev.pando.Pando;
import dev.pando.Progress;
import dev.pando.Query;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;

/** A node in this process, which keeps the session itself. */
public record LocalConnection(Pando node) implements Connection {
    @Override
    public Execution prepare(ScriptStatement statement, ShellSession session) {
        Query query = node.prepare(statement.sql());
        statement.rows().ifPresent(query::data);
        return new Execution() {
            @Override
            public void run(OutputStream output, String defaultFormat) throws IOException {
                query.writeTo(output, defaultFormat);
            }

            @Override
            public Optional<Progress> progress() {
                return Optional.of(query.progress());
            }

            @Override
            public void cancel() {
                query.cancel();
            }
        };
    }
}
