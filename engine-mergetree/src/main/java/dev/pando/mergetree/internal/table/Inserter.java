package dev.pando.mergetree.internal.table;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Column;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.ColumnCodec;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.seam.Probe;
import dev.pando.core.internal.setting.Setting;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.internal.storage.Insert;
import dev.pando.mergetree.internal.activity.Activity;
import dev.pando.mergetree.internal.data.PartOperations;
import dev.pando.mergetree.internal.log.TableLog;
import dev.pando.mergetree.internal.log.TableRuntime;
import dev.pando.mergetree.internal.state.Change;
import dev.pando.mergetree.internal.state.MergeTreeSettings;
import dev.pando.mergetree.internal.state.TableState;
import dev.pando.mergetree.internal.state.Transition;
import dev.pando.mergetree.internal.state.WrittenPart;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** Takes a block from back-pressure, through its parts, to the change that commits them. */
final class Inserter {
    private static final Duration LONGEST_DELAY = Duration.ofSeconds(1);

    private final TableRuntime runtime;
    private final TableLog log;
    private final Activity activity;

    Inserter(TableRuntime runtime, TableLog log, Activity activity) {
        this.activity = activity;
        this.runtime = runtime;
        this.log = log;
    }

    Insert.Staged stage(Insert insert) {
        runtime.store().checkOpen();
        Optional<Change.Identity> identity = identity(insert);
        List<Hash128> targets = new CopyOnWriteArrayList<>();
        List<WrittenPart> parts;
        try {
            parts = runtime.operations().write(insert, () -> {
                PartOperations.Target target = runtime.store().newTarget();
                targets.add(target.id());
                return target;
            });
            applyBackPressure(parts);
        } catch (RuntimeException | Error e) {
            targets.forEach(runtime.store()::discardUnlessAdopted);
            throw e;
        }
        return staged(parts, identity, insert.delivery());
    }

    /** Takes no {@link Insert}, so that the rows do not stay in memory while the statement goes on. */
    private Insert.Staged staged(
            List<WrittenPart> parts, Optional<Change.Identity> identity, Optional<Insert.Delivery> delivery) {
        return new Insert.Staged() {
            @Override
            public Insert.Outcome commit(Optional<Hash128> derivedIdentity) {
                Change.AddParts change = new Change.AddParts(
                        parts,
                        derivedIdentity
                                .map(hash -> new Change.Identity(hash, true))
                                .or(() -> identity),
                        delivery,
                        runtime.seams().clock().now());
                Probe probe = runtime.seams().scheduler().probe();
                probe.reach(Probe.Point.INSERT_WRITTEN);
                Transition transition = runtime.commit(log, change);
                activity.record(transition);
                probe.reach(Probe.Point.INSERT_COMMITTED);
                return new Insert.Outcome(
                        transition.added().isEmpty() && !parts.isEmpty(),
                        transition.state().identityOf(change));
            }

            @Override
            public void discard() {
                parts.forEach(part -> runtime.store().discardUnlessAdopted(part.id()));
            }
        };
    }

    /** The block's place in its statement is part of its identity, so that equal blocks of one insert all count. */
    private Optional<Change.Identity> identity(Insert insert) {
        String token = insert.context().get(WriteSettings.INSERT_DEDUPLICATION_TOKEN);
        if (!insert.context().get(WriteSettings.INSERT_DEDUPLICATE)
                || (token.isEmpty() && runtime.store().view().state().deduplicationWindow() == 0)) {
            return Optional.empty();
        }
        ByteWriter identity = new ByteWriter();
        identity.writeVarLong(insert.blockIndex());
        if (token.isEmpty()) {
            insert.context()
                    .workers()
                    .limitedTo(insert.rows().rowCount() / 10_000)
                    .map(insert.rows().columns(), Inserter::hash)
                    .forEach(hash -> hash.write(identity));
        } else {
            identity.writeString(token);
        }
        return Optional.of(new Change.Identity(Hash128.of(identity.toByteArray()), !token.isEmpty()));
    }

    private static Hash128 hash(Column column) {
        int rowsAtOnce = 8192;
        Hash128.Digest digest = new Hash128.Digest();
        ByteWriter bytes = new ByteWriter();
        for (int from = 0; from < column.size(); from += rowsAtOnce) {
            bytes.truncate(0);
            ColumnCodec.write(bytes, column.slice(from, Math.min(column.size(), from + rowsAtOnce)));
            digest.add(bytes.array(), 0, bytes.size());
        }
        return digest.finish();
    }

    /** Slows inserts down as a partition gets crowded, to give merges time, and then refuses them. */
    private void applyBackPressure(List<WrittenPart> written) {
        TableState state = runtime.store().view().state();
        Settings settings = state.definition().settings();
        requireBelow(state.parts().size(), "Table " + runtime.name(), MergeTreeSettings.MAX_PARTS_IN_TOTAL, settings);
        int mostParts = 0;
        for (WrittenPart part : written) {
            int parts = state.parts().inPartition(part.partitionId()).size();
            requireBelow(
                    parts,
                    "Partition %s of %s".formatted(part.partitionId(), runtime.name()),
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

    private static void requireBelow(int parts, String where, Setting<Long> limit, Settings settings) {
        if (parts >= settings.get(limit)) {
            throw new PandoException(
                    ErrorCode.TOO_MANY_PARTS,
                    "%s has %d active parts (%s = %d). Insert larger batches, or let merges catch up."
                            .formatted(where, parts, limit.name(), settings.get(limit)));
        }
    }
}
