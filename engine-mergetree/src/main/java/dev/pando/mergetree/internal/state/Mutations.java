package dev.pando.mergetree.internal.state;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.pcollections.TreePMap;

/** A table's mutations by id: all that are unfinished, and the latest that are finished. */
public final class Mutations {
    static final Mutations NONE = new Mutations(TreePMap.empty(), TreePMap.empty(), -1);

    private final TreePMap<Long, TrackedMutation> unfinished;
    private final TreePMap<Long, TrackedMutation> finished;
    private final long latestId;

    private Mutations(
            TreePMap<Long, TrackedMutation> unfinished, TreePMap<Long, TrackedMutation> finished, long latestId) {
        this.unfinished = unfinished;
        this.finished = finished;
        this.latestId = latestId;
    }

    /** Returns the id of the mutation that was started last, or -1. */
    public long latestId() {
        return latestId;
    }

    public Collection<TrackedMutation> unfinished() {
        return unfinished.values();
    }

    public boolean isUnfinished(long id) {
        return unfinished.containsKey(id);
    }

    public Collection<TrackedMutation> all() {
        return finished.plusAll(unfinished).values();
    }

    public Optional<TrackedMutation> find(long id) {
        return Optional.ofNullable(unfinished.getOrDefault(id, finished.get(id)));
    }

    /** Returns the mutation to apply to a part next. Parts of a partition that agree on it agree on all that are due. */
    public Optional<TrackedMutation> firstDueOn(PartName part) {
        for (TrackedMutation mutation : unfinished.values()) {
            if (mutation.isDueOn(part)) {
                return Optional.of(mutation);
            }
        }
        return Optional.empty();
    }

    Mutations start(TrackedMutation mutation) {
        return new Mutations(unfinished.plus(mutation.id(), mutation), finished, mutation.id());
    }

    /** Takes up again the finished mutations that are due on parts which are about to come back. */
    Mutations revivedFor(List<CommittedPart> parts) {
        Mutations revived = this;
        for (TrackedMutation mutation : finished.values()) {
            if (countDue(mutation, parts) > 0) {
                revived = new Mutations(
                        revived.unfinished.plus(mutation.id(), mutation),
                        revived.finished.minus(mutation.id()),
                        latestId);
            }
        }
        return revived;
    }

    Mutations kill(long id) {
        return new Mutations(unfinished.minus(id), finished, latestId);
    }

    /** Recounts the parts to do after some were replaced, and keeps at most {@code keep} finished mutations. */
    Mutations afterReplacing(List<CommittedPart> removed, List<CommittedPart> added, long keep) {
        TreePMap<Long, TrackedMutation> stillUnfinished = unfinished;
        TreePMap<Long, TrackedMutation> nowFinished = finished;
        for (TrackedMutation mutation : unfinished.values()) {
            int toDo = mutation.partsToDo() - countDue(mutation, removed) + countDue(mutation, added);
            if (toDo == 0) {
                stillUnfinished = stillUnfinished.minus(mutation.id());
                nowFinished = nowFinished.plus(mutation.id(), mutation.withPartsToDo(0));
            } else if (toDo != mutation.partsToDo()) {
                stillUnfinished = stillUnfinished.plus(mutation.id(), mutation.withPartsToDo(toDo));
            }
        }
        while (nowFinished.size() > keep) {
            nowFinished = nowFinished.minusFirstEntry();
        }
        return new Mutations(stillUnfinished, nowFinished, latestId);
    }

    private static int countDue(TrackedMutation mutation, List<CommittedPart> parts) {
        return (int)
                parts.stream().filter(part -> mutation.isDueOn(part.partName())).count();
    }

    static Mutations read(ByteReader in) {
        return new Mutations(readById(in), readById(in), in.readLong());
    }

    private static TreePMap<Long, TrackedMutation> readById(ByteReader in) {
        TreePMap<Long, TrackedMutation> byId = TreePMap.empty();
        for (TrackedMutation mutation : in.readList(() -> TrackedMutation.read(in))) {
            byId = byId.plus(mutation.id(), mutation);
        }
        return byId;
    }

    void write(ByteWriter out) {
        out.writeList(unfinished.values(), mutation -> mutation.write(out));
        out.writeList(finished.values(), mutation -> mutation.write(out));
        out.writeLong(latestId);
    }
}
