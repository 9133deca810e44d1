package dev.pando.cli.internal;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.testkit.internal.simulation.workload.BuiltInWorkload;
import dev.pando.testkit.simulation.Outcome;
import dev.pando.testkit.simulation.Simulator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "simulate",
        description = "Runs seeded workloads and faults on simulated clusters, and checks every answer.")
final class SimulateCommand implements Callable<Integer> {
    private final Console console;
    private final Function<String, Simulator> byLayout;
    private int failures;

    @Option(names = "--seed", paramLabel = "N", description = "The first seed. The default is 1.")
    private long firstSeed = 1;

    @Option(
            names = "--seeds",
            paramLabel = "COUNT",
            description = "How many consecutive seeds to run. The default is 1.")
    private int count = 1;

    @Option(
            names = "--steps",
            split = ",",
            paramLabel = "STEP",
            description = "Runs only these steps of one seed, as a failure's report lists them.")
    private @Nullable List<Integer> steps;

    @Option(
            names = "--report",
            paramLabel = "DIR",
            description = "Where the timeline of the first failure goes. The default is the working directory.")
    private Path reportDirectory = Path.of("");

    @Option(names = "--layout", paramLabel = "NAME", description = "The tables' part_layout. The default is columnar.")
    private String layout = BuiltInWorkload.DEFAULT_LAYOUT;

    SimulateCommand(Console console, Function<String, Simulator> byLayout) {
        this.console = console;
        this.byLayout = byLayout;
    }

    @Override
    public Integer call() throws IOException {
        if (count < 1 || (steps != null && count > 1)) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS, "--seeds must be at least 1, and exactly 1 with --steps, but is " + count);
        }
        Simulator simulator = byLayout.apply(layout);
        try {
            if (steps == null) {
                simulator.runAll(firstSeed, count, this::print);
            } else {
                print(simulator.run(firstSeed, steps));
            }
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        return failures == 0 ? 0 : 1;
    }

    private void print(Outcome outcome) {
        try {
            console.print(outcome + "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (!outcome.passed() && ++failures == 1) {
            console.errors().println(byLayout.apply(layout).explain(outcome, reportDirectory));
            outcome.failure().orElseThrow().printStackTrace(console.errors());
        }
    }
}
