package dev.pando.cli.internal;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Until it is closed, a signal that ends the process first cancels the work, and gives it some time to clean up. */
final class StopOnSignal implements AutoCloseable {
    private final CountDownLatch ended = new CountDownLatch(1);
    private final Thread hook;
    private volatile Runnable cancel = () -> {};

    StopOnSignal(Duration patience) {
        hook = new Thread(() -> stop(patience), "pando-stop");
        Runtime.getRuntime().addShutdownHook(hook);
    }

    /** Says how the work is cancelled. */
    void by(Runnable newCancel) {
        cancel = newCancel;
    }

    @Override
    public void close() {
        ended.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException alreadyStopping) {
            // The hook has been let go.
        }
    }

    private void stop(Duration patience) {
        cancel.run();
        try {
            boolean unused = ended.await(patience.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
