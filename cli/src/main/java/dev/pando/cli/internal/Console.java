package dev.pando.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.NoSuchFileException;

/**
 * The streams of a command.
 *
 * @param isTerminal whether a person is typing the input and reading the output
 */
public record Console(InputStream input, OutputStream output, PrintStream errors, boolean isTerminal) {
    @SuppressWarnings("SystemConsoleNull") // JDK 17 has no Console.isTerminal.
    static boolean isAttachedToTerminal() {
        return System.console() != null;
    }

    void print(String text) throws IOException {
        output.write(text.getBytes(UTF_8));
        output.flush();
    }

    /** Prints a failure as one message, with a stack trace only if it is a bug. */
    void report(Exception failure) {
        if (failure instanceof NoSuchFileException missing) {
            errors.println("There is no file " + missing.getFile());
        } else if (failure instanceof IOException) {
            errors.println("Cannot read or write: " + failure.getMessage());
        } else if (failure instanceof PandoException known && known.code() != ErrorCode.LOGICAL_ERROR) {
            errors.println(failure.getMessage());
        } else {
            failure.printStackTrace(errors);
        }
    }
}
