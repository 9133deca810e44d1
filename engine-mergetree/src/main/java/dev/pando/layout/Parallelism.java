package dev.pando.layout;

import java.util.function.IntConsumer;

/** The threads that a writer may use. It starts none of its own, so that it also runs in the simulator. */
public interface Parallelism {
    /** Runs tasks 0 to {@code count - 1}, and returns once all have ended or one has failed. */
    void forEach(int count, IntConsumer task);
}
