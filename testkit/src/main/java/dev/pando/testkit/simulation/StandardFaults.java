package dev.pando.testkit.simulation;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.testkit.TestCluster;
import dev.pando.testkit.TestNode;
import dev.pando.testkit.internal.seam.SimulatedMachine;
import dev.pando.testkit.internal.seam.disk.SimulatedDisk;
import dev.pando.testkit.internal.seam.keeper.SimulatedKeeper;
import dev.pando.testkit.internal.seam.network.SimulatedNetwork;
import dev.pando.testkit.internal.seam.scheduler.Latency;
import dev.pando.testkit.internal.seam.scheduler.Simulation;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;

/** The faults that Pando must ride out with no operator and no loss. Each lasts for one {@link Step#pause}. */
final class StandardFaults {
    private static final String ZOOKEEPER = "ZooKeeper";
    private static final Latency SLOW = new Latency(Duration.ofMillis(1), Duration.ofMillis(300));
    private static final Duration LONGEST_WAIT_FOR_DISK = Duration.ofSeconds(2);
    private static final int MOST_SKEW_SECONDS = 600;
    private static final List<SimulatedKeeper.Fault> KEEPER_MISHAPS = List.of(
            SimulatedKeeper.Fault.LOST_REQUEST, SimulatedKeeper.Fault.LOST_REPLY, SimulatedKeeper.Fault.LATE_REQUEST);

    private final Scenario scenario;
    private final SimulatedNetwork network;
    private final SimulatedKeeper keeper;

    StandardFaults(Scenario scenario, TestCluster cluster) {
        this.scenario = scenario;
        this.network = cluster.unwrap(SimulatedNetwork.class);
        this.keeper = cluster.unwrap(SimulatedKeeper.class);
    }

    void declare() {
        outage("stop", 2, (step, node) -> node.stop());
        outage("crash", 2, (step, node) -> node.crash());
        outage("power cut", 2, (step, node) -> node.cutPower());
        outage("crash at a disk operation", 2, (step, node) -> strikeAtDisk(step, node, SimulatedMachine::crash));
        outage(
                "power cut at a disk operation",
                3,
                (step, node) -> strikeAtDisk(step, node, SimulatedMachine::cutPower));
        onNode("full disk", 1, (step, node) -> {
            SimulatedDisk disk = node.unwrap(SimulatedDisk.class);
            disk.setCapacity(disk.usedBytes() + step.random().nextInt(4096));
            return () -> disk.setCapacity(Long.MAX_VALUE);
        });
        onNode("clock skew", 1, (step, node) -> {
            node.skewClock(Duration.ofSeconds(step.random().nextInt(-MOST_SKEW_SECONDS, MOST_SKEW_SECONDS)));
            return () -> node.skewClock(Duration.ZERO);
        });
        onNode("cut off from its peers", 2, (step, node) -> cut(step, node, true, true));
        onNode("cannot send", 1, (step, node) -> cut(step, node, true, false));
        onNode("cannot receive", 1, (step, node) -> cut(step, node, false, true));
        onNode("cut off from ZooKeeper", 2, (step, node) -> {
            keeper.isolate(node.name());
            return keeper::heal;
        });
        onNode("session expires", 2, (step, node) -> {
            node.expireSession();
            return () -> {};
        });
        lasting("down", 1, step -> ZOOKEEPER, (step, lane) -> {
            keeper.stop();
            return keeper::start;
        });
        lasting(
                "messages go astray",
                4,
                step -> ZOOKEEPER,
                (step, lane) -> misleadKeeper(call -> step.random().nextInt(call.isWrite() ? 3 : 10) == 0
                        ? step.anyOf(KEEPER_MISHAPS)
                        : SimulatedKeeper.Fault.NONE));
        lasting(
                "reads are stale",
                2,
                step -> ZOOKEEPER,
                (step, lane) -> misleadKeeper(call -> SimulatedKeeper.Fault.STALE_READ));
        lasting("slow", 1, step -> ZOOKEEPER, (step, lane) -> slow(keeper::setLatency));
        lasting("slow links", 1, step -> "cluster", (step, lane) -> slow(network::setLatency));
        lasting("messages between nodes go astray", 3, step -> "cluster", (step, lane) -> {
            network.setFaults(call -> step.anyOf(List.of(SimulatedNetwork.Fault.values())));
            return () -> network.setFaults(call -> SimulatedNetwork.Fault.NONE);
        });
    }

    /** Declares, for two seeds in three, a fault that {@code begin} starts and whose result ends. */
    private void lasting(
            String name, int weight, Function<Step, String> where, BiFunction<Step, String, Runnable> begin) {
        sometimes(name, weight, step -> {
            String lane = where.apply(step);
            step.note(lane, name);
            Runnable end = begin.apply(step, lane);
            step.pause();
            end.run();
            step.note(lane, "no longer: " + name);
        });
    }

    private void onNode(String name, int weight, BiFunction<Step, TestNode, Runnable> begin) {
        lasting(
                name,
                weight,
                Step::anyNode,
                (step, node) -> begin.apply(step, step.cluster().node(node)));
    }

    private void outage(String name, int weight, BiConsumer<Step, TestNode> takeDown) {
        sometimes(name, weight, step -> {
            TestNode node = step.cluster().node(step.anyNode());
            if (step.claim(node.name()) && node.isRunning()) {
                step.note(node.name(), name);
                takeDown.accept(step, node);
                step.pause();
                if (step.random().nextInt(4) == 0) {
                    // Recovery must survive being interrupted too.
                    SimulatedMachine machine = node.unwrap(SimulatedMachine.class);
                    machine.disk().afterOperations(step.random().nextInt(8), machine::cutPower);
                    startUnlessKilled(node);
                    node.crash();
                }
                step.start(node.name());
            }
        });
    }

    private void sometimes(String name, int weight, Consumer<Step> fault) {
        if (scenario.random().nextInt(3) > 0) {
            scenario.fault(name, weight, fault);
        }
    }

    private static void startUnlessKilled(TestNode node) {
        try {
            node.start();
        } catch (PandoException e) {
            if (e.code() != ErrorCode.ABORTED && e.code() != ErrorCode.NOT_ENOUGH_SPACE) {
                throw e.withContext(node.name() + " does not start");
            }
        }
    }

    private static void strikeAtDisk(Step step, TestNode node, Consumer<SimulatedMachine> strike) {
        SimulatedMachine machine = node.unwrap(SimulatedMachine.class);
        machine.disk().afterOperations(step.random().nextInt(30), () -> strike.accept(machine));
        step.cluster().unwrap(Simulation.class).awaitUntil(() -> !machine.isRunning(), LONGEST_WAIT_FOR_DISK);
        node.crash();
    }

    private Runnable cut(Step step, TestNode node, boolean outgoing, boolean incoming) {
        for (TestNode peer : step.cluster().nodes()) {
            if (outgoing && !peer.equals(node)) {
                network.cut(node.address(), peer.address());
            }
            if (incoming && !peer.equals(node)) {
                network.cut(peer.address(), node.address());
            }
        }
        return network::heal;
    }

    private Runnable misleadKeeper(Function<SimulatedKeeper.Call, SimulatedKeeper.Fault> faults) {
        keeper.setFaults(faults);
        return () -> keeper.setFaults(call -> SimulatedKeeper.Fault.NONE);
    }

    private static Runnable slow(Consumer<Latency> links) {
        links.accept(SLOW);
        return () -> links.accept(Latency.LOCAL);
    }
}
