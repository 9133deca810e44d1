package dev.pando.cli.internal.shell;

import dev.pando.Progress;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Keeps a line of progress on a terminal while a statement runs. Rows are written through it, so that the two never mix. */
final class ProgressBar extends OutputStream {
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(250);
    private static final String CLEAR_LINE = "\r\033[K";

    private final OutputStream rows;
    private final PrintStream terminal;
    private final CountDownLatch closed = new CountDownLatch(1);
    private boolean isShown;
    private boolean isInsideLine;

    ProgressBar(OutputStream rows, PrintStream terminal) {
        this.rows = rows;
        this.terminal = terminal;
    }

    /** Shows a statement's progress from another thread, once it has read {@code leastRows}, until this is closed. */
    void follow(Connection.Execution execution, long leastRows) {
        Thread watcher = new Thread(
                () -> {
                    try {
                        while (!closed.await(BETWEEN_LOOKS.toMillis(), TimeUnit.MILLISECONDS)) {
                            Optional<Progress> progress =
                                    execution.progress().filter(read -> read.readRows() >= leastRows);
                            if (progress.isPresent()) {
                                show(ProgressText.running(progress.get()));
                            }
                        }
                    } catch (IOException theStatementWillTell) {
                        close();
                    } catch (InterruptedException e) {
                        Thread.currentThread().interrupt();
                    }
                },
                "pando-progress");
        watcher.setDaemon(true);
        watcher.start();
    }

    /** Returns whether the rows have left a line unended. */
    synchronized boolean isInsideLine() {
        return isInsideLine;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
        if (length > 0) {
            hide();
            rows.write(bytes, offset, length);

            isInsideLine = bytes[offset + length - 1] != '\n';
        }
    }

    /** Takes the line away, and leaves the streams open. */
    @Override
    public synchronized void close() {
        closed.countDown();
        hide();
    }

    private synchronized void show(String line) throws IOException {
        if (closed.getCount() > 0 && !isInsideLine) {
            rows.flush();
            // Wrapping is off meanwhile, since a line that a narrow terminal had wrapped could not be cleared.
            terminal.print(CLEAR_LINE + "\033[?7l" + line + "\033[?7h");
            terminal.flush();
            isShown = true;
        }
    }

    private void hide() {
        if (isShown) {
            terminal.print(CLEAR_LINE);
            terminal.flush();
            isShown = false;
        }
    }
}
