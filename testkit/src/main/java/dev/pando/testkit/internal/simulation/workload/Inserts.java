package dev.pando.testkit.internal.simulation.workload;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.testkit.internal.simulation.model.Row;
import dev.pando.testkit.internal.simulation.model.Write;
import dev.pando.testkit.simulation.Scenario;
import dev.pando.testkit.simulation.Step;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.random.RandomGenerator;

/**
 * Inserts of a few rows, over one partition or several, that are repeated until they succeed.
 *
 * @param mayTrustContent whether equal rows make equal blocks, which a change of columns would spoil
 */
record Inserts(Tables tables, boolean mayTrustContent) {
    private static final int ATTEMPTS = 4;
    private static final Set<ErrorCode> REFUSALS =
            EnumSet.of(ErrorCode.TABLE_IS_READ_ONLY, ErrorCode.TOO_FEW_LIVE_REPLICAS);

    private enum Route {
        LOCAL,
        QUORUM,
        OUTBOX,
        FOREGROUND
    }

    void declare(Scenario scenario) {
        scenario.operation("insert", tables.scheme.isDistributed ? 10 : 40, step -> insert(step, Route.LOCAL));
        if (tables.scheme.isReplicated) {
            scenario.operation("quorum insert", 10, step -> insert(step, Route.QUORUM));
        }
        if (tables.scheme.isDistributed) {
            scenario.operation("distributed insert", 15, step -> insert(step, Route.OUTBOX));
            scenario.operation("foreground insert", 10, step -> insert(step, Route.FOREGROUND));
        }
    }

    private void insert(Step step, Route route) {
        RandomGenerator random = step.random();
        String first = step.anyNode();
        Group home = tables.groupOf(first);
        boolean isDistributed = route == Route.OUTBOX || route == Route.FOREGROUND;
        int only = random.nextInt(3) == 0 ? -1 : random.nextInt(Tables.PARTITIONS);
        List<Row> rows = Tables.newRows(
                step,
                () -> isDistributed ? random.nextInt(tables.shards) : home.shard(),
                () -> only < 0 ? random.nextInt(Tables.PARTITIONS) : only);
        Write write = new Write(tables.moments);
        for (Group group : isDistributed ? tables.groups : List.of(home)) {
            List<Row> share = rows.stream()
                    .filter(row -> tables.shardOf(row.id()) == group.shard())
                    .toList();
            tables.stored().forEach(table -> group.ledger(table).add(write, share));
        }
        boolean deduplicates = random.nextInt(4) > 0;
        String identity = !deduplicates
                ? "insert_deduplicate = 0"
                : mayTrustContent && random.nextBoolean()
                        ? "insert_deduplicate = 1"
                        : "insert_deduplication_token = 'step-%d'".formatted(step.number());
        String sql = Tables.insert(
                isDistributed ? Tables.DISTRIBUTED : Tables.EVENTS, rows, identity + settings(route, random));
        for (int attempt = 0; attempt < (deduplicates ? ATTEMPTS : 1); attempt++) {
            String node = attempt == 0 ? first : isDistributed ? step.anyNode() : step.anyOf(home.nodes());
            // A client may also miss a reply that was sent, and repeat an insert that has succeeded.
            if (attempt(step, node, sql, route, write, attempt == 0) && random.nextInt(10) > 0) {
                return;
            }
            step.pause();
        }
    }

    private boolean attempt(Step step, String node, String sql, Route route, Write write, boolean isFirst) {
        write.attempt(node);
        boolean isDirect = route == Route.LOCAL || route == Route.QUORUM;
        Optional<PandoException> failure = step.attempt(node, sql);
        if (failure.isPresent()) {
            // With a view, the refusal may be that of the view's table.
            if (isDirect && !tables.hasView && REFUSALS.contains(failure.get().code())) {
                write.refused();
            }
            return false;
        }
        if (route == Route.OUTBOX) {
            write.queued();
        } else {
            write.acknowledged(route == Route.QUORUM);
        }
        if (isDirect && isFirst) {
            tables.stored().forEach(table -> tables.groupOf(node).ledger(table).storedOn(node, write));
        }
        return true;
    }

    private static String settings(Route route, RandomGenerator random) {
        return switch (route) {
            case LOCAL ->
                random.nextInt(8) == 0 ? ", async_insert = 0, insert_keeper_max_retries = " + random.nextInt(8) : "";
            case OUTBOX -> "";
            case QUORUM ->
                ", insert_quorum = %s, insert_quorum_timeout = 5000".formatted(random.nextBoolean() ? "2" : "'auto'");
            case FOREGROUND -> ", distributed_foreground_insert = 1";
        };
    }
}
