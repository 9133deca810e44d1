package dev.pando.internal.statement;

import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.column.Column;
import dev.pando.core.internal.execution.CoreSettings;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.seam.Deadline;
import dev.pando.core.type.Field;
import dev.pando.core.type.Types;
import dev.pando.internal.process.RunningQuery;
import dev.pando.query.internal.syntax.MaintenanceStatement;
import dev.pando.query.internal.syntax.SqlPrinter;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs KILL QUERY. */
record QueryKills(Services services) {
    private static final Duration POLL = Duration.ofMillis(10);
    private static final List<Field> HEADER = Stream.of("kill_status", "query_id", "query")
            .map(name -> new Field(name, Types.STRING))
            .toList();

    /** Cancels the other statements that match a condition over {@code system.processes}, and lists them. */
    @SuppressWarnings("ReferenceEquality") // A control stands for one statement.
    BlockStream run(MaintenanceStatement.KillQuery kill, QueryContext context) {
        Set<String> ids = new HashSet<>();
        try (BlockStream matches = services.select(
                "SELECT query_id FROM system.processes WHERE " + SqlPrinter.print(kill.where()), context)) {
            Column found = matches.readAll().column(0);
            IntStream.range(0, found.size()).forEach(row -> ids.add(String.valueOf(found.get(row))));
        }
        List<RunningQuery> victims = services.processes().running().stream()
                .filter(query -> ids.contains(query.id()) && query.context().control() != context.control())
                .toList();
        if (kill.mode() != MaintenanceStatement.KillMode.TEST) {
            victims.forEach(RunningQuery::cancel);
        }
        Deadline end = services.seams().clock().deadline(context.get(CoreSettings.RECEIVE_TIMEOUT));
        Block.Builder rows = Block.builder(HEADER);
        for (RunningQuery victim : victims) {
            while (kill.mode() == MaintenanceStatement.KillMode.SYNC && !victim.isFinished() && !end.hasPassed()) {
                context.checkNotCancelled();
                context.scheduler().sleep(POLL);
            }
            rows.addRow(
                    kill.mode() == MaintenanceStatement.KillMode.TEST
                            ? "unknown_status"
                            : victim.isFinished() ? "finished" : "waiting",
                    victim.id(),
                    victim.text());
        }
        return BlockStream.of(HEADER, List.of(rows.build()));
    }
}
