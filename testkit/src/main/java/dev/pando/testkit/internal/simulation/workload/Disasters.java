package dev.pando.testkit.internal.simulation.workload;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.testkit.simulation.Scenario;
import dev.pando.testkit.simulation.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Faults that destroy data on one shard. Each strikes once in a run, since Pando promises to survive no more. */
final class Disasters {
    private static final String PATH = "/01/events";

    /** ZooKeeper is emptied only after this step, as nothing can be written from then until the end. */
    private static final int STEPS_WITH_ZOOKEEPER = 120;

    private final Tables tables;
    private boolean hasStruck;

    Disasters(Tables tables) {
        this.tables = tables;
    }

    /** The table is created again as it was at first, so it must not be altered or feed a view. */
    void declareWipe(Scenario scenario) {
        scenario.expect(ErrorCode.UNKNOWN_TABLE, ErrorCode.REPLICA_ALREADY_EXISTS, ErrorCode.TABLE_WAS_NOT_DROPPED);
        scenario.fault("wipe", 6, step -> {
            String node = step.anyNode();
            if (hasStruck || !step.claim(node)) {
                return;
            }
            hasStruck = true;
            step.note(node, "wipe");
            step.cluster().node(node).crash();
            step.cluster().node(node).wipe();
            tables.groupOf(node).events().wipe(node);
            step.pause();
            step.start(node);
            rejoin(step, node);
        });
    }

    /** The replica is given up while it is down, and then turns out to have its disk. It may leave parts detached. */
    void declareMistakenDrop(Scenario scenario) {
        scenario.expect(ErrorCode.TABLE_WAS_NOT_DROPPED);
        scenario.fault("drop a replica that comes back", 6, step -> {
            String node = step.anyNode();
            if (hasStruck || !step.claim(node)) {
                return;
            }
            hasStruck = true;
            step.note(node, "stop, to be dropped");
            step.cluster().node(node).stop();
            tables.groupOf(node).events().wipe(node);
            // An attempt that seemed to fail may have dropped it.
            while (step.attempt(step.anyNode(), dropReplica(node))
                    .filter(failure -> !failure.reason().contains("has no replica"))
                    .isPresent()) {
                step.sleep(Duration.ofSeconds(3));
            }
            step.pause();
            step.start(node);
            restore(step, node, Tables.EVENTS);
        });
    }

    /** DETACH keeps a damaged part as it is, so it must not be among the operations. */
    void declareDamage(Scenario scenario) {
        scenario.expect(
                ErrorCode.CHECKSUM_DOESNT_MATCH,
                ErrorCode.CORRUPTED_DATA,
                ErrorCode.CANNOT_DECOMPRESS,
                ErrorCode.CANNOT_READ_ALL_DATA,
                // A query may have begun just before the part was moved aside.
                ErrorCode.FILE_DOESNT_EXIST);
        scenario.fault("damage a part", 10, step -> {
            String node = step.anyNode();
            List<String> everywhere = new ArrayList<>(parts(step, node));
            step.nodes().forEach(replica -> everywhere.retainAll(parts(step, replica)));
            if (!hasStruck && !everywhere.isEmpty()) {
                hasStruck = true;
                String part = step.anyOf(everywhere);
                step.note(node, "damage " + part);
                step.cluster().node(node).corruptPart(Tables.EVENTS, part);
            }
        });
        scenario.repair(
                "find damage that nothing has read",
                step -> step.nodes().forEach(node -> step.attempt(node, "SELECT * FROM events")));
    }

    void declareEmptyZooKeeper(Scenario scenario) {
        scenario.fault("empty ZooKeeper", 8, step -> {
            if (!hasStruck && step.number() > STEPS_WITH_ZOOKEEPER) {
                hasStruck = true;
                step.note("ZooKeeper", "empty");
                step.cluster().zooKeeper().empty();
            }
        });
        scenario.repair("restore the replicas", step -> {
            List<String> order = new ArrayList<>(step.nodes());
            Collections.rotate(order, step.random().nextInt(order.size()));
            order.add(step.anyNode());
            for (String node : order) {
                for (String table : tables.stored()) {
                    restore(step, node, table);
                }
            }
        });
    }

    /** Does what the errors advise: takes the name over, or gives up the parts that only the old disk had. */
    private void rejoin(Step step, String node) {
        boolean dropsFirst = step.random().nextInt(3) == 0;
        while (true) {
            if (dropsFirst) {
                step.attempt(node, dropReplica(node));
            }
            Optional<PandoException> failure =
                    step.attempt(node, tables.definitions().get(0));
            if (failure.isEmpty()) {
                return;
            }
            dropsFirst = failure.get().code() == ErrorCode.REPLICA_ALREADY_EXISTS;
            step.sleep(Duration.ofSeconds(3));
        }
    }

    /** The node may not have found ZooKeeper again yet. */
    private static void restore(Step step, String node, String table) {
        while (step.attempt(node, "SYSTEM RESTORE REPLICA " + table).isPresent()) {
            step.sleep(Duration.ofSeconds(1));
        }
    }

    private static String dropReplica(String node) {
        return "SYSTEM DROP REPLICA '%s' FROM ZKPATH '%s'".formatted(node, PATH);
    }

    private static List<String> parts(Step step, String node) {
        return step.query(
                node,
                "SELECT name FROM system.parts WHERE table = 'events'",
                rows -> String.valueOf(rows.getString(0)));
    }
}
