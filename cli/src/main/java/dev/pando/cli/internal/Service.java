package dev.pando.cli.internal;

import java.util.concurrent.CountDownLatch;

/** Keeps nodes running until the JVM is told to stop, and then closes them. */
final class Service {
    private Service() {}

    static void runUntilSignal(Runnable close) throws InterruptedException {
        Runtime.getRuntime().addShutdownHook(new Thread(close, "pando-shutdown"));
        new CountDownLatch(1).await();
    }
}
