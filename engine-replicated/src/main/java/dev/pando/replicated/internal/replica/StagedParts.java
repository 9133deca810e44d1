package dev.pando.replicated.internal.replica;

import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.background.Job;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.seam.Disk;
import dev.pando.mergetree.internal.state.WrittenPart;
import dev.pando.replicated.internal.exchange.PartReceiver;
import dev.pando.replicated.internal.state.Member;
import dev.pando.replicated.internal.state.SharedState;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * The parts that this replica keeps for other replicas' quorum inserts. One becomes the replica's own when the log names
 * it, and is deleted only when the log shows that its insert can no longer commit, never by the clock.
 */
final class StagedParts implements AutoCloseable {
    private final Run run;
    private final PartReceiver receiver;
    private final Path directory;
    private final Job job;
    private final Set<Staged> staged = ConcurrentHashMap.newKeySet();
    private volatile boolean isPaused;

    /**
     * One quorum insert.
     *
     * @param epoch that of its writer's run
     * @param index an entry by which that run had started
     */
    record Attempt(long epoch, long number, long index) {
        boolean isOver(SharedState state) {
            return state.position().index() >= index
                    && state.members().values().stream()
                            .noneMatch(member -> member.author().epoch() == epoch
                                    && member.progress().openAttempt() <= number);
        }
    }

    private record Staged(Hash128 id, Attempt attempt) {
        String name() {
            return String.join(
                    "_",
                    id.toString(),
                    Long.toString(attempt.epoch),
                    Long.toString(attempt.number),
                    Long.toString(attempt.index));
        }

        static Optional<Staged> parse(String name) {
            String[] fields = name.split("_", -1);
            return name.matches("[0-9a-f]{32}(_-?[0-9]{1,19}){3}")
                    ? Hash128.parse(fields[0])
                            .map(id -> new Staged(
                                    id,
                                    new Attempt(
                                            Long.parseLong(fields[1]),
                                            Long.parseLong(fields[2]),
                                            Long.parseLong(fields[3]))))
                    : Optional.empty();
        }
    }

    StagedParts(Run run, PartReceiver receiver) {
        this.run = run;
        this.receiver = receiver;
        this.directory = run.directory("staged");
        for (String name : run.disk().list(directory)) {
            Staged.parse(name).ifPresentOrElse(staged::add, () -> run.disk().delete(directory.resolve(name)));
        }
        this.job = run.node().logPool().newJob("settle staged parts", this::settle);
    }

    static void writeRequest(ByteWriter out, String writer, Attempt attempt, List<WrittenPart> parts) {
        out.writeString(writer);
        out.writeLong(attempt.epoch);
        out.writeVarLong(attempt.number);
        out.writeVarLong(attempt.index);
        out.writeList(parts, part -> part.write(out));
    }

    /** Fetches the parts of a request from its writer, and returns once they would survive a power cut. */
    void stage(ByteReader request, Runnable checkpoint) {
        String name = request.readString();
        Attempt attempt = new Attempt(request.readLong(), request.readVarLong(), request.readVarLong());
        List<WrittenPart> parts = request.readList(() -> WrittenPart.read(request));
        Member writer = run.state()
                .member(name)
                .orElseThrow(() ->
                        new PandoException(ErrorCode.ABORTED, "Replica %s is not known here yet".formatted(name)));
        Disk disk = run.disk();
        DurableFiles.createDirectories(disk, directory);
        String suffix = "."
                + HexFormat.of().toHexDigits(run.runtime().seams().scheduler().randomLong());
        Function<WrittenPart, Path> arriving = part -> directory.resolve(part.id() + suffix);
        try {
            if (receiver.fetch(run.identity().source(name), writer.address(), parts, arriving, checkpoint)
                            .size()
                    < parts.size()) {
                throw new PandoException(
                        ErrorCode.NO_SUCH_DATA_PART, "The writer no longer has the parts of the insert");
            }
            for (WrittenPart part : parts) {
                Path target = directory.resolve(new Staged(part.id(), attempt).name());
                if (!disk.exists(target)) {
                    disk.rename(arriving.apply(part), target);
                }
            }
            disk.syncDirectory(directory);
            parts.forEach(part -> staged.add(new Staged(part.id(), attempt)));
            job.trigger();
        } finally {
            parts.stream().map(arriving).forEach(disk::delete);
        }
    }

    boolean has(Hash128 id) {
        return !staged.isEmpty() && staged.stream().anyMatch(part -> part.id.equals(id));
    }

    void setPaused(boolean paused) {
        isPaused = paused;
    }

    void trigger() {
        if (!staged.isEmpty()) {
            job.trigger();
        }
    }

    @Override
    public void close() {
        job.close();
    }

    private void settle() {
        if (isPaused) {
            return;
        }
        // Read first: an insert that is over by this state has been named by it, if it ever will be.
        SharedState state = run.state();
        Map<Hash128, Path> paths = new TreeMap<>();
        List<Staged> all =
                staged.stream().sorted(Comparator.comparing(Staged::name)).toList();
        all.forEach(part -> paths.put(part.id, directory.resolve(part.name())));
        run.install(List.copyOf(paths.keySet()), id -> requireNonNull(paths.get(id)));
        for (Staged part : all) {
            if (run.inventory().has(part.id) || state.holdings().knows(part.id) || part.attempt.isOver(state)) {
                discard(directory.resolve(part.name()));
                staged.remove(part);
            }
        }
    }

    /** Gives up the name first, or a power cut could bring it back without the files. */
    private void discard(Path part) {
        Disk disk = run.disk();
        if (disk.exists(part)) {
            Path unnamed = part.resolveSibling(part.getFileName() + ".discarded");
            disk.delete(unnamed);
            disk.rename(part, unnamed);
            disk.syncDirectory(directory);
            disk.delete(unnamed);
        }
    }
}
