package dev.pando.systemtests.torture;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Random;

/** Breaks a deployment in rounds. It deals the kinds of fault like cards, so that a few rounds bring them all. */
final class Faults {

    private static final int FAULTS_IN_ROUND = 2;
    private static final List<Link.State> CUTS =
            List.of(Link.State.BROKEN, Link.State.SILENT, Link.State.WITHOUT_REPLIES);

    private final Deployment deployment;
    private final Counts counts;
    private final Random random;
    private final Deque<Kind> deck = new ArrayDeque<>();
    private int dealt;

    private enum Kind {
        KILL_NODE,
        FREEZE_NODE,
        CUT_NODE_FROM_PEERS,
        CUT_NODE_FROM_ZOOKEEPER,
        KILL_ZOOKEEPER,
        FREEZE_ZOOKEEPER,
        CUT_ZOOKEEPER_FROM_ENSEMBLE,
        KILL_EVERYTHING
    }

    Faults(Deployment deployment, Counts counts, Random random) {
        this.deployment = deployment;
        this.counts = counts;
        this.random = random;
    }

    boolean hasDealtEveryKind() {
        return dealt >= Kind.values().length;
    }

    /** Brings overlapping faults, some shorter than a session and some longer, and then heals them. */
    void runRound() throws IOException, InterruptedException {
        List<Host> nodes = shuffled(deployment.nodes());
        List<Host> servers = shuffled(deployment.zooKeepers());
        if (random.nextInt(3) > 0) {
            deployment.zooKeeperLeader().ifPresent(leader -> Collections.swap(servers, 0, servers.indexOf(leader)));
        }
        for (int i = 0; i < FAULTS_IN_ROUND; i++) {
            inject(deal(), nodes.get(i), servers.get(i));
            Thread.sleep(random.nextInt(100, 3000));
        }
        deployment.heal();
        tell("healed");
    }

    private Kind deal() {
        if (deck.isEmpty()) {
            deck.addAll(shuffled(List.of(Kind.values())));
        }
        dealt++;
        return deck.remove();
    }

    private void inject(Kind kind, Host node, Host server) throws IOException {
        Link.State cut = CUTS.get(random.nextInt(CUTS.size()));
        tell("%s (node %s, server %s, links %s)".formatted(kind, node, server, cut));
        counts.add("fault " + kind);
        switch (kind) {
            case KILL_NODE -> node.kill();
            case FREEZE_NODE -> node.freeze();
            case CUT_NODE_FROM_PEERS -> deployment.network().cut(node, deployment.nodes(), cut);
            case CUT_NODE_FROM_ZOOKEEPER -> deployment.network().cut(node, deployment.zooKeepers(), cut);
            case KILL_ZOOKEEPER -> server.kill();
            case FREEZE_ZOOKEEPER -> server.freeze();
            case CUT_ZOOKEEPER_FROM_ENSEMBLE -> deployment.network().cut(server, deployment.zooKeepers(), cut);
            case KILL_EVERYTHING -> deployment.network().hosts().forEach(Host::kill);
        }
    }

    /** With the time as the processes' logs have it. */
    private static void tell(String event) {
        System.out.printf("%1$tT.%1$tL %2$s%n", System.currentTimeMillis(), event);
    }

    private <T> List<T> shuffled(List<T> items) {
        List<T> copy = new ArrayList<>(items);
        Collections.shuffle(copy, random);
        return copy;
    }
}
