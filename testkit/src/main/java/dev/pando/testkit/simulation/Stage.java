package dev.pando.testkit.simulation;

import dev.pando.Rows;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.testkit.TestCluster;
import dev.pando.testkit.TestNode;
import dev.pando.testkit.internal.seam.SimulatedMachine;
import dev.pando.testkit.internal.seam.scheduler.SimulatedProcess;
import dev.pando.testkit.internal.seam.scheduler.Simulation;
import dev.pando.testkit.internal.simulation.report.Timeline;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The cluster of one run, as its steps share it, and the timeline of what they do to it. */
final class Stage implements AutoCloseable {
    /** Many times what a run takes, so that only a thread which spins uses it up. */
    private static final long STEP_BUDGET = 10_000_000;

    private static final Set<ErrorCode> EXPLAINED_BY_FAULTS = EnumSet.of(
            ErrorCode.ABORTED,
            ErrorCode.ALL_CONNECTION_TRIES_FAILED,
            ErrorCode.CANNOT_ASSIGN_OPTIMIZE,
            ErrorCode.KEEPER_EXCEPTION,
            ErrorCode.NETWORK_ERROR,
            ErrorCode.NOT_ENOUGH_SPACE,
            ErrorCode.NO_SUCH_DATA_PART,
            ErrorCode.REPLICA_IS_NOT_IN_QUORUM,
            ErrorCode.SOCKET_TIMEOUT,
            ErrorCode.TABLE_IS_DROPPED,
            ErrorCode.TABLE_IS_READ_ONLY,
            ErrorCode.TIMEOUT_EXCEEDED,
            ErrorCode.TOO_FEW_LIVE_REPLICAS,
            ErrorCode.UNFINISHED,
            ErrorCode.UNKNOWN_STATUS_OF_INSERT);

    private static final Set<String> MISHAPS =
            Set.of("LOST_REQUEST", "LOST_REPLY", "LATE_REQUEST", "CUT_REPLY", "FORGOTTEN_COMMIT");

    final TestCluster cluster;
    final Simulation simulation;
    final SimulatedProcess clients;
    final List<String> nodes;
    final Timeline timeline = new Timeline();
    final Set<ErrorCode> expectedErrors = EnumSet.copyOf(EXPLAINED_BY_FAULTS);

    /** For each node that a step has claimed, that step's number. */
    final Map<String, Integer> claims = new TreeMap<>();

    private final Map<String, Integer> deaths = new HashMap<>();
    private final Map<String, SimulatedMachine> machines = new HashMap<>();
    private boolean isRecording = true;

    Stage(TestCluster cluster) {
        this.cluster = cluster;
        this.simulation = cluster.unwrap(Simulation.class);
        this.clients = simulation.newProcess("steps");
        this.nodes = cluster.nodes().stream().map(TestNode::name).toList();
        simulation.setStepBudget(STEP_BUDGET);
        simulation.trace().listen(event -> {
            if (event.action().equals("kill")) {
                deaths.merge(event.process(), 1, Integer::sum);
            } else if (MISHAPS.contains(event.action())) {
                record(event.process(), Timeline.Kind.FAULT, event.action() + " " + event.subject());
            }
        });
    }

    /** Runs a statement. Whatever a process says after it was killed, no client would have heard. */
    <T> List<T> query(String node, String sql, Function<Rows, T> reader) {
        int life = deaths.getOrDefault(node, 0);
        List<T> values = new ArrayList<>();
        requireAlive(node, life);
        try (Rows rows = cluster.node(node).pando().query(sql)) {
            while (rows.next()) {
                values.add(reader.apply(rows));
            }
        } catch (RuntimeException e) {
            requireAlive(node, life);
            throw e;
        }
        requireAlive(node, life);
        return values;
    }

    /** Adds an event to the timeline, and to the trace, whose hash thus covers what clients were told. */
    void record(String lane, Timeline.Kind kind, String text) {
        if (isRecording) {
            simulation.note(lane, kind.name(), text);
            Set<String> down = nodes.stream().filter(node -> !isUp(node)).collect(Collectors.toSet());
            timeline.add(simulation.elapsed(), lane, kind, text, down);
            isRecording = kind != Timeline.Kind.VIOLATION;
        }
    }

    boolean isUp(String node) {
        TestNode found = cluster.node(node);
        return found.isRunning()
                && machines.computeIfAbsent(node, name -> found.unwrap(SimulatedMachine.class))
                        .isRunning();
    }

    @Override
    public void close() {
        isRecording = false;
        cluster.close();
    }

    private void requireAlive(String node, int life) {
        if (deaths.getOrDefault(node, 0) != life || !isUp(node)) {
            throw new PandoException(ErrorCode.ABORTED, "Node %s is down, or has been".formatted(node));
        }
    }
}
