package dev.pando.mergetree.internal.table;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.execution.Carpool;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.seam.Probe;
import dev.pando.core.internal.storage.Insert;
import dev.pando.mergetree.internal.data.PartOperations;
import dev.pando.mergetree.internal.log.TableLog;
import dev.pando.mergetree.internal.log.TableRuntime;
import dev.pando.mergetree.internal.state.Change;
import dev.pando.mergetree.internal.state.TableState;
import dev.pando.mergetree.internal.state.Transition;
import dev.pando.mergetree.internal.state.WrittenPart;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** Takes a block through its parts to the change that commits them. Small blocks that come together share both. */
final class Inserter {
    /** Up to this size a part costs more in syncs, appends and merges than in its rows. */
    private static final long MOST_BYTES_TO_SHARE = 64 * 1024;

    private final TableRuntime runtime;
    private final TableLog log;
    private final Carpool<Small, Optional<Insert.Outcome>> carpool;

    /** A block that is checked, and is written only when it is committed. */
    private record Small(Insert insert, Change.Share share) {}

    Inserter(TableRuntime runtime, TableLog log) {
        this.runtime = runtime;
        this.log = log;
        this.carpool =
                new Carpool<>(runtime.seams().scheduler(), runtime.seams().clock(), this::commitTogether);
    }

    Insert.Staged stage(Insert insert) {
        runtime.store().checkOpen();
        log.beforeInsert(insert.context());
        Optional<Change.Identity> identity =
                InsertIdentity.of(insert, runtime.store().view().state());
        boolean needsQuorum = log.needsQuorum(insert.context());
        if (needsQuorum
                || !insert.context().get(WriteSettings.ASYNC_INSERT)
                || insert.blockIndex() > 0
                || insert.delivery().isPresent()
                || insert.rows().flatByteSize() > MOST_BYTES_TO_SHARE) {
            List<WrittenPart> parts = write(insert);
            // Not the whole insert, whose rows would stay in memory while the statement goes on.
            Optional<Insert.Delivery> delivery = insert.delivery();
            Optional<QueryContext> quorum = needsQuorum ? Optional.of(insert.context()) : Optional.empty();
            Insert.Staged staged = staged(identity, chosen -> commit(parts, chosen, delivery, quorum), parts);
            try {
                new BackPressure(runtime).apply(partitionsOf(parts));
            } catch (RuntimeException e) {
                staged.discard();
                throw e;
            }
            return staged;
        }
        PartOperations.Prepared prepared = runtime.operations().prepare(insert);
        new BackPressure(runtime).apply(prepared.partitionIds());
        return staged(
                identity,
                chosen -> {
                    Small small = new Small(prepared.insert(), new Change.Share(chosen, prepared.partitionIds()));
                    return carpool.commit(small).orElseGet(() -> commitAlone(small));
                },
                List.of());
    }

    private Insert.Staged staged(
            Optional<Change.Identity> identity,
            Function<Optional<Change.Identity>, Insert.Outcome> commit,
            List<WrittenPart> parts) {
        return new Insert.Staged() {
            @Override
            public Insert.Outcome commit(Optional<Hash128> derivedIdentity) {
                Insert.Outcome outcome = commit.apply(derivedIdentity
                        .map(hash -> new Change.Identity(hash, true))
                        .or(() -> identity));
                runtime.seams().scheduler().probe().reach(Probe.Point.INSERT_COMMITTED);
                return outcome;
            }

            @Override
            public void discard() {
                parts.forEach(part -> runtime.store().discardUnlessAdopted(part.id()));
            }
        };
    }

    private Insert.Outcome commitAlone(Small small) {
        runtime.store().checkOpen();
        return commit(write(small.insert), small.share.identity(), Optional.empty(), Optional.empty());
    }

    private Insert.Outcome commit(
            List<WrittenPart> parts,
            Optional<Change.Identity> identity,
            Optional<Insert.Delivery> delivery,
            Optional<QueryContext> quorum) {
        Change change = new Change.AddParts(
                parts, identity, delivery, runtime.seams().clock().now());
        Transition transition = runtime.settle(
                change,
                () -> quorum.map(context -> log.appendWithQuorum(change, context))
                        .orElseGet(() -> log.append(change)));
        runtime.activity().record(transition);
        return new Insert.Outcome(
                transition.added().isEmpty() && !parts.isEmpty(),
                transition.state().identityOf(new Change.Share(identity, partitionsOf(parts))));
    }

    /** A part cannot be taken apart again, so what may be a repeat goes alone, and so do all if one turns out to be. */
    private List<Optional<Insert.Outcome>> commitTogether(List<Small> inserts) {
        if (inserts.size() == 1) {
            return List.of(Optional.of(commitAlone(inserts.get(0))));
        }
        TableState state = runtime.store().view().state();
        Set<Change.Identity> identities = new HashSet<>();
        List<Small> riders = inserts.stream()
                .filter(small -> small.insert.definition().version()
                                == state.definition().version()
                        && state.identityOf(small.share).isEmpty()
                        && small.share.identity().map(identities::add).orElse(true))
                .toList();
        Optional<TableState> after = riders.size() < 2 ? Optional.empty() : tryShared(riders);
        Set<Small> committed = new HashSet<>(riders);
        return inserts.stream()
                .map(small -> after.filter(next -> committed.contains(small))
                        .map(next -> new Insert.Outcome(false, next.identityOf(small.share))))
                .toList();
    }

    private Optional<TableState> tryShared(List<Small> riders) {
        runtime.store().checkOpen();
        Insert first = riders.get(0).insert;
        Block rows = Block.concatenate(
                riders.stream().map(small -> small.insert.rows()).toList());
        List<WrittenPart> parts = write(new Insert(first.definition(), rows, 0, Optional.empty(), first.context()));
        try {
            Transition transition = runtime.commit(
                    log,
                    new Change.AddShared(
                            parts,
                            riders.stream().map(Small::share).toList(),
                            runtime.seams().clock().now()));
            runtime.activity().record(transition);
            return Optional.of(transition.state());
        } catch (PandoException e) {
            if (e.code() != ErrorCode.DUPLICATE_DATA_PART) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private List<WrittenPart> write(Insert insert) {
        List<Hash128> targets = new CopyOnWriteArrayList<>();
        try {
            List<WrittenPart> parts = runtime.operations().write(insert, () -> {
                PartOperations.Target target = runtime.store().newTarget();
                targets.add(target.id());
                return target;
            });
            runtime.seams().scheduler().probe().reach(Probe.Point.INSERT_WRITTEN);
            return parts;
        } catch (RuntimeException | Error e) {
            targets.forEach(runtime.store()::discardUnlessAdopted);
            throw e;
        }
    }

    private static List<String> partitionsOf(List<WrittenPart> parts) {
        return parts.stream().map(WrittenPart::partitionId).toList();
    }
}
