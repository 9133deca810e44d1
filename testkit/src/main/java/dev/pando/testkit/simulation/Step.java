package dev.pando.testkit.simulation;

import dev.pando.Rows;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.testkit.TestCluster;
import dev.pando.testkit.internal.simulation.report.Timeline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/**
 * One operation, fault or check as it runs. Its statements appear in the timeline.
 *
 * <p>An error that a fault explains, such as TABLE_IS_READ_ONLY, ends the step if it is not caught. Any other exception,
 * and any {@link AssertionError}, fails the run.
 */
public final class Step {
    private final Stage stage;
    private final int number;
    private final RandomGenerator random;
    private String lane = "cluster";

    Step(Stage stage, int number, long seed) {
        this.stage = stage;
        this.number = number;
        this.random = new SplittableRandom(seed);
    }

    /** Returns a positive number that no other step of the run has, and that shrinking keeps. It makes a good key. */
    public int number() {
        return number;
    }

    public RandomGenerator random() {
        return random;
    }

    public TestCluster cluster() {
        return stage.cluster;
    }

    /** Returns the names of all nodes. */
    public List<String> nodes() {
        return stage.nodes;
    }

    /** Returns the name of a node, which is running if any is. */
    public String anyNode() {
        List<String> order = new ArrayList<>(nodes());
        Collections.rotate(order, random.nextInt(order.size()));
        return order.stream().filter(stage::isUp).findFirst().orElse(order.get(0));
    }

    public <T> T anyOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Lets simulated time pass: mostly less than a second, and now and then more than a ZooKeeper session lasts. */
    public void pause() {
        int chance = random.nextInt(40);
        sleep(Duration.ofMillis(random.nextInt(chance == 0 ? 50_000 : chance < 8 ? 5_000 : chance < 24 ? 500 : 20)));
    }

    public void sleep(Duration duration) {
        stage.clients.sleep(duration);
    }

    /** Reserves the stopping and starting of a node for the rest of this step. Returns false if another step has that. */
    public boolean claim(String node) {
        return stage.claims.computeIfAbsent(node, key -> number) == number;
    }

    /** Starts a node that this step has claimed and taken down, and tries again while its disk is full. */
    public void start(String node) {
        note(node, "start");
        while (!cluster().node(node).isRunning()) {
            try {
                cluster().node(node).start();
            } catch (PandoException e) {
                if (e.code() != ErrorCode.NOT_ENOUGH_SPACE) {
                    throw new AssertionError("%s does not start: %s".formatted(node, e.getMessage()), e);
                }
                sleep(Duration.ofSeconds(1));
            }
        }
    }

    /** Puts a fault into a lane of the timeline. */
    public void note(String lane, String text) {
        record(lane, Timeline.Kind.FAULT, text);
    }

    /** Runs a statement. It fails with ABORTED if the node is down, or goes down meanwhile. */
    public void execute(String node, String sql) {
        query(node, sql, rows -> true);
    }

    /** Runs a statement, and returns its error if a fault explains that. */
    public Optional<PandoException> attempt(String node, String sql) {
        try {
            execute(node, sql);
            return Optional.empty();
        } catch (PandoException e) {
            if (!isExplained(e)) {
                throw e;
            }
            return Optional.of(e);
        }
    }

    /** Runs a query as {@link #execute} does, and returns what {@code reader} makes of each row. */
    public <T> List<T> query(String node, String sql, Function<Rows, T> reader) {
        record(node, Timeline.Kind.CALL, sql);
        try {
            List<T> values = stage.query(node, sql, reader);
            record(node, Timeline.Kind.REPLY, values.isEmpty() ? "ok" : values.size() + " rows");
            return values;
        } catch (PandoException e) {
            record(node, Timeline.Kind.ERROR, e.code() + ": " + e.reason());
            throw e;
        }
    }

    boolean isExplained(Throwable failure) {
        return failure instanceof PandoException known && stage.expectedErrors.contains(known.code());
    }

    void releaseClaims() {
        stage.claims.values().removeIf(owner -> owner == number);
    }

    /** Returns where the step last acted. */
    String lane() {
        return lane;
    }

    private void record(String where, Timeline.Kind kind, String text) {
        lane = where;
        stage.record(where, kind, "#" + number + " " + text);
    }
}
