package dev.pando.testkit.simulation;

import dev.pando.core.internal.jdk.DaemonThreads;
import dev.pando.testkit.internal.simulation.report.Shrinker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Runs a workload for given seeds. It is immutable, and any thread may use it.
 *
 * <pre>{@code
 * Simulator.of(workload).verify(1, 200, Path.of("target"));
 * }</pre>
 */
public final class Simulator {
    private static final int MOST_RUNS_TO_SHRINK = 200;

    private final Workload workload;
    private final BiFunction<Long, String, String> replay;

    private Simulator(Workload workload, BiFunction<Long, String, String> replay) {
        this.workload = workload;
        this.replay = replay;
    }

    public static Simulator of(Workload workload) {
        return new Simulator(
                workload,
                (seed, steps) -> "Simulator.of(workload).run(%dL%s)"
                        .formatted(seed, steps.isEmpty() ? "" : ", List.of(" + steps + ")"));
    }

    /**
     * Returns a simulator whose reports name another way to replay a run.
     *
     * @param command takes the seed, and the steps' numbers with commas between them, or an empty string for all
     */
    public Simulator replayedBy(BiFunction<Long, String, String> command) {
        return new Simulator(workload, command);
    }

    /** Runs one seed. What goes wrong in it is returned, and not thrown. */
    public Outcome run(long seed) {
        return new Run(seed, number -> true).execute(workload);
    }

    /** Runs one seed with only those steps of its schedule that are given. */
    public Outcome run(long seed, Collection<Integer> steps) {
        return new Run(seed, Set.copyOf(steps)::contains).execute(workload);
    }

    /** Runs consecutive seeds on all cores, and hands their outcomes to {@code listener} in order, on this thread. */
    public void runAll(long firstSeed, int count, Consumer<Outcome> listener) {
        if (count < 1) {
            throw new IllegalArgumentException("The number of seeds must be positive, but is " + count);
        }
        int cores = Runtime.getRuntime().availableProcessors();
        DaemonThreads threads = new DaemonThreads("simulator");
        ExecutorService pool = Executors.newFixedThreadPool(cores, threads);
        Deque<CompletableFuture<Outcome>> pending = new ArrayDeque<>();
        try {
            for (int started = 0; started < count || !pending.isEmpty(); ) {
                // Enough are queued that one slow seed leaves no core idle.
                if (started < count && pending.size() < 8 * cores) {
                    long seed = firstSeed + started++;
                    pending.add(CompletableFuture.supplyAsync(() -> run(seed), pool));
                } else {
                    listener.accept(pending.remove().join());
                }
            }
        } finally {
            pending.forEach(future -> future.cancel(false));
            pool.shutdown();
            threads.awaitEnd();
        }
    }

    /**
     * Runs consecutive seeds, as a test would.
     *
     * @throws AssertionError with the {@linkplain #explain explanation} of the first that fails
     */
    public void verify(long firstSeed, int count, Path reportDirectory) {
        runAll(
                firstSeed,
                count,
                outcome -> outcome.failure().ifPresent(cause -> {
                    throw new AssertionError(explain(outcome, reportDirectory), cause);
                }));
    }

    /**
     * Shrinks the schedule of a failed run, and writes the timeline of the result to {@code seed-N.html} in a directory.
     *
     * @return what failed, the commands that replay it, and where the timeline is
     */
    public String explain(Outcome failed, Path reportDirectory) {
        if (failed.passed()) {
            throw new IllegalArgumentException("Seed %d has passed".formatted(failed.seed()));
        }
        long seed = failed.seed();
        List<Integer> steps =
                Shrinker.shrink(failed.steps(), fewer -> !run(seed, fewer).passed(), MOST_RUNS_TO_SHRINK);
        Run shortest = new Run(seed, Set.copyOf(steps)::contains);
        Outcome shrunk = shortest.execute(workload);
        // No step has the number 0, so it stands for none.
        String numbers =
                steps.isEmpty() ? "0" : steps.stream().map(String::valueOf).collect(Collectors.joining(","));
        String summary = "%s\nReplay: %s\nWith %d of its %d steps: %s\nReplay: %s"
                .formatted(
                        failed,
                        replay.apply(seed, ""),
                        steps.size(),
                        failed.steps().size(),
                        shrunk.failure()
                                .map(Outcome::headline)
                                .orElse("no failure, so the workload is not deterministic"),
                        replay.apply(seed, numbers));
        Path page = reportDirectory.resolve("seed-%d.html".formatted(seed)).toAbsolutePath();
        try {
            Files.createDirectories(reportDirectory);
            Files.writeString(page, shortest.toHtml(summary));
            return summary + "\nTimeline: " + page;
        } catch (IOException e) {
            return summary + "\nThe timeline cannot be written: " + e;
        }
    }
}
