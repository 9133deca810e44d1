package dev.pando.mergetree.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.internal.background.BackgroundPool;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.jdk.JdkClock;
import dev.pando.core.internal.jdk.JdkDisk;
import dev.pando.core.internal.jdk.JdkScheduler;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.internal.storage.TableEnvironment;
import dev.pando.core.table.TableName;
import dev.pando.mergetree.internal.data.PartOperations;
import dev.pando.mergetree.internal.data.SortedParts;
import dev.pando.mergetree.internal.state.PartSet;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PartStoreTest {
    private final JdkScheduler scheduler = new JdkScheduler("store-test");
    private final Disk disk = new JdkDisk();
    private final Seams seams = new Seams(new JdkClock(), scheduler, disk, null, Optional.empty());
    private final TableView view = new TableView(null, PartSet.EMPTY, Optional.empty());

    /** One thread, so that a job which is triggered after the store's own also runs after it. */
    private final BackgroundPool pool = new BackgroundPool("store-test", 1, scheduler, seams.clock());

    private PartStore store;

    @BeforeEach
    void open(@TempDir Path directory) {
        TableEnvironment environment =
                new TableEnvironment(() -> new TableName("test", "t"), directory, seams, null, null);
        disk.createDirectory(PartStore.partsDirectory(environment));
        store = new PartStore(environment, new SortedParts(environment), pool);
    }

    @AfterEach
    void close() {
        pool.close();
        scheduler.close();
    }

    @Test
    void snapshotKeepsExactlyThePartsOfItsTime() throws InterruptedException {
        Hash128 first = replace();
        PartStore.Snapshot snapshot = store.snapshot();
        Hash128 second = replace(first);
        assertThat(snapshot.holds(first)).isTrue();
        assertThat(snapshot.holds(second)).isFalse();

        Hash128 third = replace(second);
        assertThat(partsAfterCleaning()).containsExactlyInAnyOrder(first, third);
        snapshot.close();
        assertThat(partsAfterCleaning()).containsExactly(third);
    }

    @Test
    void closingASnapshotTwiceDoesNotFreeAnother() throws InterruptedException {
        Hash128 first = replace();
        PartStore.Snapshot closedTwice = store.snapshot();
        try (PartStore.Snapshot open = store.snapshot()) {
            replace(first);
            closedTwice.close();
            closedTwice.close();
            assertThat(partsAfterCleaning()).contains(first);
            assertThat(open.holds(first)).isTrue();
        }
    }

    @Test
    void onlyFilesThatNoChangeAdoptedAreDiscarded() {
        Hash128 adopted = replace();
        store.discardUnlessAdopted(adopted);
        store.discardUnlessAdopted(write());
        assertThat(store.idsOnDisk()).containsExactly(adopted);
    }

    @Test
    void closedStoreRefusesNewReadersAndWaitsForTheOld() {
        Hash128 first = replace();
        PartStore.Snapshot snapshot = store.snapshot();
        replace(first);
        AtomicBoolean isUnused = new AtomicBoolean();
        store.close();
        store.whenUnused(() -> isUnused.set(true));

        assertThatThrownBy(store::snapshot).hasMessageContaining("TABLE_IS_DROPPED");
        assertThat(store.idsOnDisk()).contains(first);
        assertThat(isUnused).isFalse();
        snapshot.close();
        assertThat(isUnused).isTrue();
    }

    private Hash128 write() {
        PartOperations.Target target = store.newTarget();
        disk.createDirectory(target.directory());
        return target.id();
    }

    private Hash128 replace(Hash128... sources) {
        Hash128 id = write();
        store.publish(view, List.of(id), List.of(sources));
        return id;
    }

    /** Takes two turns, since a cleaner that was triggered while it ran joins the queue only when it ends. */
    private Set<Hash128> partsAfterCleaning() throws InterruptedException {
        for (int turn = 0; turn < 2; turn++) {
            CountDownLatch ran = new CountDownLatch(1);
            pool.newJob("after cleaning", ran::countDown).trigger();
            ran.await();
        }
        return store.idsOnDisk();
    }
}
