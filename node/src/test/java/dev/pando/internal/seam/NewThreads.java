package dev.pando.internal.seam;

import java.util.List;
import java.util.Set;

/** Finds the threads that have started since this object was made, apart from those of the tests' own libraries. */
public final class NewThreads {
    private final Set<Thread> before = Thread.getAllStackTraces().keySet();

    public List<Thread> alive() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !before.contains(thread))
                .filter(thread -> !thread.getName().matches("(awaitility|junit|surefire).*"))
                .toList();
    }
}
