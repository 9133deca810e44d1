package dev.pando.replicated.internal.replica;

import dev.pando.core.PandoException;
import dev.pando.core.internal.background.Job;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.seam.Disk;
import dev.pando.mergetree.internal.data.PartOperations;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.store.DamagedParts;
import dev.pando.mergetree.internal.store.PartStore;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Verifies the parts that could not be read, and moves the damaged ones aside so that good copies are fetched. */
final class PartChecker implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PartChecker.class);

    private final Run run;
    private final Job job;
    private final Set<Hash128> suspects = ConcurrentHashMap.newKeySet();

    /** Looks at once at the sizes of the parts, so that no query runs over one that is plainly damaged. */
    PartChecker(Run run) {
        this.run = run;
        this.job = run.node().fetchPool().newJob("check parts", this::checkSuspects);
        run.state()
                .knownParts()
                .filter(part -> run.inventory().has(part.id())
                        && !DamagedParts.hasItsSize(part, run.runtime().store(), run.disk()))
                .toList()
                .forEach(this::check);
    }

    void suspect(Hash128 id) {
        suspects.add(id);
        job.trigger();
    }

    @Override
    public void close() {
        job.close();
    }

    private void checkSuspects() {
        List<Hash128> ids = suspects.stream().sorted().toList();
        for (CommittedPart part : run.state()
                .knownParts()
                .filter(known -> ids.contains(known.id()))
                .toList()) {
            check(part);
        }
        ids.forEach(suspects::remove);
    }

    private void check(CommittedPart part) {
        Path directory = run.runtime().store().directory(part.id());
        try (PartStore.Snapshot snapshot = run.runtime().store().snapshot()) {
            if (snapshot.holds(part.id())) {
                run.runtime().operations().verify(part.files(), directory);
            }
        } catch (PandoException e) {
            // Running out of descriptors, say, is no reason to give a part up.
            if (!PartOperations.isDamage(e)) {
                throw e;
            }
            LOG.error(
                    "Part {} of {} is damaged, and will be fetched again: {}",
                    part,
                    run.runtime().name(),
                    e.reason());
            run.inventory().lose(part, () -> moveAside(part, directory));
        }
    }

    private void moveAside(CommittedPart part, Path directory) {
        Disk disk = run.disk();
        if (disk.exists(directory)) {
            Path broken = run.directory("broken");
            DurableFiles.createDirectories(disk, broken);
            disk.rename(
                    directory,
                    broken.resolve(part.name() + "."
                            + HexFormat.of()
                                    .toHexDigits(
                                            run.runtime().seams().scheduler().randomLong())));
            disk.syncDirectory(broken);
        }
    }
}
