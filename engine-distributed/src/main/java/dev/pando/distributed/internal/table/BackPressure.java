package dev.pando.distributed.internal.table;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.seam.Deadline;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.internal.setting.Setting;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.table.TableName;
import dev.pando.distributed.internal.outbox.Outbox;
import java.time.Duration;

/** Makes inserts wait while too much is in the outbox, and then refuses them. */
record BackPressure(Outbox outbox, Seams seams, TableName table, Settings settings) {
    private static final Duration STEP = Duration.ofMillis(50);

    /** Fails if a table's limits contradict each other. */
    static void check(Settings settings) {
        long refuseFrom = settings.get(InsertSettings.BYTES_TO_THROW_INSERT);
        if (refuseFrom > 0 && refuseFrom <= settings.get(InsertSettings.BYTES_TO_DELAY_INSERT)) {
            throw new PandoException(
                    ErrorCode.ARGUMENT_OUT_OF_BOUND, "bytes_to_throw_insert must be more than bytes_to_delay_insert");
        }
    }

    void apply(QueryContext context) {
        if (isOver(InsertSettings.BYTES_TO_THROW_INSERT)) {
            throw refusal(InsertSettings.BYTES_TO_THROW_INSERT);
        }
        Deadline deadline = seams.clock().deadline(settings.get(InsertSettings.MAX_DELAY_TO_INSERT));
        while (isOver(InsertSettings.BYTES_TO_DELAY_INSERT)) {
            if (deadline.hasPassed()) {
                throw refusal(InsertSettings.BYTES_TO_DELAY_INSERT).withContext("After max_delay_to_insert");
            }
            context.checkNotCancelled();
            seams.scheduler().sleep(STEP);
        }
    }

    private boolean isOver(Setting<Long> limit) {
        return settings.get(limit) > 0 && outbox.waitingBytes() > settings.get(limit);
    }

    private PandoException refusal(Setting<Long> limit) {
        return new PandoException(
                ErrorCode.DISTRIBUTED_TOO_MANY_PENDING_BYTES,
                "%d bytes wait in the outbox of %s (%s = %d). Nothing was inserted; system.distribution_queue shows what holds them up"
                        .formatted(outbox.waitingBytes(), table, limit.name(), settings.get(limit)));
    }
}
