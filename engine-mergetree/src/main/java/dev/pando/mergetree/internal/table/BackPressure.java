package dev.pando.mergetree.internal.table;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.setting.Setting;
import dev.pando.core.internal.setting.Settings;
import dev.pando.mergetree.internal.log.TableRuntime;
import dev.pando.mergetree.internal.state.MergeTreeSettings;
import dev.pando.mergetree.internal.state.TableState;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** Slows inserts down as a partition gets crowded, to give merges time, and then refuses them. */
record BackPressure(TableRuntime runtime) {
    private static final Duration LONGEST_DELAY = Duration.ofSeconds(1);

    void apply(List<String> partitionIds) {
        TableState state = runtime.store().view().state();
        Settings settings = state.definition().settings();
        requireBelow(
                state.parts().size(), () -> "Table " + runtime.name(), MergeTreeSettings.MAX_PARTS_IN_TOTAL, settings);
        int mostParts = 0;
        for (String id : partitionIds) {
            int parts = state.parts().inPartition(id).size();
            requireBelow(
                    parts,
                    () -> "Partition %s of %s".formatted(id, runtime.name()),
                    MergeTreeSettings.PARTS_TO_THROW_INSERT,
                    settings);
            mostParts = Math.max(mostParts, parts);
        }
        long delayFrom = settings.get(MergeTreeSettings.PARTS_TO_DELAY_INSERT);
        if (delayFrom > 0 && mostParts >= delayFrom) {
            long span = settings.get(MergeTreeSettings.PARTS_TO_THROW_INSERT) - delayFrom;
            runtime.seams()
                    .scheduler()
                    .sleep(LONGEST_DELAY.multipliedBy(mostParts - delayFrom + 1).dividedBy(span));
        }
    }

    private static void requireBelow(int parts, Supplier<String> where, Setting<Long> limit, Settings settings) {
        if (parts >= settings.get(limit)) {
            throw new PandoException(
                    ErrorCode.TOO_MANY_PARTS,
                    "%s has %d active parts (%s = %d). Insert larger batches, or let merges catch up."
                            .formatted(where.get(), parts, limit.name(), settings.get(limit)));
        }
    }
}
