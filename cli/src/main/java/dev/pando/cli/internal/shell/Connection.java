package dev.pando.cli.internal.shell;

import dev.pando.Progress;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;

/** A node that statements are sent to. */
public interface Connection {
    /** Returns a statement that has yet to run. The session is as the statements before it have left it. */
    Execution prepare(ScriptStatement statement, ShellSession session);

    /** One run of a statement. Any thread may watch or cancel it. */
    interface Execution {
        void run(OutputStream output, String defaultFormat) throws IOException;

        /** Returns how far the statement has come, or came, if that is known. */
        Optional<Progress> progress();

        void cancel();
    }
}
