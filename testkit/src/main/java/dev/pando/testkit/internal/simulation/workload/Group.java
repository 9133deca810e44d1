package dev.pando.testkit.internal.simulation.workload;

import dev.pando.testkit.internal.simulation.model.Ledger;
import dev.pando.testkit.internal.simulation.model.Moments;
import java.util.List;
import java.util.Optional;

/**
 * The nodes whose tables have one history: the replicas of a shard, or a single node.
 *
 * @param events the history of the table that is written
 * @param copies that of the table which the materialized view fills
 */
record Group(int shard, List<String> nodes, Ledger events, Ledger copies) {
    static Group of(Moments moments, int shard, List<String> nodes) {
        Ledger events = new Ledger(moments, Tables.EVENTS, Optional.empty());
        return new Group(shard, nodes, events, new Ledger(moments, Tables.COPIES, Optional.of(events)));
    }

    Ledger ledger(String table) {
        return table.equals(Tables.EVENTS) ? events : copies;
    }
}
