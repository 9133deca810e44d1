package dev.pando.benchmarks;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Locale;
import java.util.function.IntConsumer;

/** On few cores the JIT takes half the CPU for a minute, which would be measured in place of the code. */
final class WarmUp {
    private static final double WARM_COMPILER_SHARE = 0.1;

    private WarmUp() {}

    /** Runs numbered rounds of work until the JIT has all but finished. No round begins after {@code longest}. */
    static void run(Duration longest, IntConsumer work) {
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        long first = System.nanoTime();
        double share = 1;
        int round = 0;
        for (; System.nanoTime() - first < longest.toNanos() && share > WARM_COMPILER_SHARE; round++) {
            long start = System.nanoTime();
            long compiled = compiler.getTotalCompilationTime();
            work.accept(round);
            share = 1e6
                    * (double) (compiler.getTotalCompilationTime() - compiled)
                    / (double) (System.nanoTime() - start);
        }
        System.err.printf(
                Locale.ROOT, "Warm-up: %d rounds; the JIT was busy for %.0f%% of the last%n", round, 100 * share);
    }
}
