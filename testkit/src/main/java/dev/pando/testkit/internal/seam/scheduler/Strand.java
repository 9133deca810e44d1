package dev.pando.testkit.internal.seam.scheduler;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A thread of the simulation: the test's own, or one piece of work from its start to its end. */
final class Strand {
    final long id;
    final String name;
    final Runnable work;

    /** The real thread, from when the strand first runs. */
    @Nullable
    Thread thread;

    /** Present while the strand cannot run. */
    @Nullable
    Wait wait;

    /** What a strand waits for, and in which process's code. */
    record Wait(String reason, @Nullable SimulatedProcess process) {}

    Strand(long id, String name, Runnable work) {
        this.id = id;
        this.name = name;
        this.work = work;
    }

    /** Says where the strand stands, for the report of a failure. */
    String describe() {
        Stream<StackTraceElement> frames = thread == null ? Stream.empty() : Stream.of(thread.getStackTrace());
        return frames.dropWhile(frame ->
                        frame.getClassName().matches("java\\..*|jdk\\..*|.*\\.seam\\.(scheduler\\.)?\\w+(?<!Test)"))
                .limit(4)
                .map(frame -> "\n      at " + frame)
                .collect(Collectors.joining(
                        "", "  " + name + (wait == null ? " runs" : " waits for " + wait.reason()), ""));
    }
}
