package dev.pando.systemtests.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.Address;
import dev.pando.core.Cluster;
import dev.pando.core.Shard;
import dev.pando.core.column.Block;
import dev.pando.core.internal.background.BackgroundPool;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.seam.Registration;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.internal.seam.Transport;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.internal.storage.Insert;
import dev.pando.core.table.TableName;
import dev.pando.core.type.Field;
import dev.pando.core.type.Types;
import dev.pando.distributed.internal.outbox.Destination;
import dev.pando.distributed.internal.outbox.Outbox;
import dev.pando.distributed.internal.outbox.QueueStatus;
import dev.pando.distributed.internal.outbox.Route;
import dev.pando.distributed.internal.wire.BlockFrames;
import dev.pando.distributed.internal.wire.Deliveries;
import dev.pando.distributed.internal.wire.DeliveryHost;
import dev.pando.distributed.internal.wire.InsertHeader;
import dev.pando.internal.node.Node;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.jetty.server.Handler;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An outbox of the test's own on s1r1, whose topology the test changes, and which delivers to real tables. */
class OutboxTest extends ClusterTestBase {
    private static final TableName TABLE = new TableName("default", "t");
    private static final List<Field> FIELDS = List.of(new Field("k", Types.UINT64), new Field("v", Types.INT64));

    private final AtomicReference<Cluster> topology = new AtomicReference<>();
    private Supplier<Outbox> open;
    private Outbox outbox;

    /** Sends through a node's transport, and leaves the answering to the node. */
    private record CallsOnly(Transport wrapped) implements Transport, DeliveryHost {
        @Override
        public Optional<Address> localAddress() {
            return Optional.empty();
        }

        @Override
        public InputStream call(Address peer, String route, byte[] request, Duration timeout) {
            return wrapped.call(peer, route, request, timeout);
        }

        @Override
        public Registration serve(String route, Handler handler) {
            return () -> {};
        }

        @Override
        public void insert(InsertHeader header, Block rows, Insert.Delivery delivery, Optional<Hash128> identity) {
            throw new AssertionError("No destination is local");
        }

        @Override
        public boolean canJoin(InsertHeader header) {
            throw new AssertionError("No destination is local");
        }

        @Override
        public Optional<Hash128> sharedLog(TableName table) {
            throw new AssertionError("No destination is local");
        }
    }

    @BeforeEach
    void openOutbox() {
        cluster.executeOnAll(createStatement("t", "MergeTree"));
        Seams node = cluster.node("s1r1").unwrap(Node.class).services().seams();
        CallsOnly calls = new CallsOnly(node.transport());
        Seams seams = new Seams(node.clock(), node.scheduler(), node.disk(), calls, Optional.empty());
        BackgroundPool pool = new BackgroundPool("send", 4, seams.scheduler(), seams.clock());
        Route route = new Route(topology::get, TABLE, new Deliveries(seams, calls));
        open = () -> new Outbox(Path.of("/outbox"), route, seams, pool);
        outbox = open.get();
        outbox.setPaused(true);
    }

    @Test
    void d2HundredThousandDeliveriesTakeNoMemoryAndDrainByThemselves() throws ReflectiveOperationException {
        configure(false, "s2r1");
        cluster.node("s2r1").stop();
        Runnable insert = insertion(0, 1);
        insert.run();
        long objects = countObjects(outbox);
        IntStream.range(1, 100_000).forEach(i -> insert.run());
        outbox.setPaused(false);
        cluster.advanceTime(Duration.ofSeconds(10));

        assertThat(outbox.queues()).singleElement().satisfies(queue -> {
            assertThat(queue.waiting()).isEqualTo(100_000);
            assertThat(queue.errors().last()).isPresent();
        });
        assertThat(countObjects(outbox)).isEqualTo(objects);
        cluster.node("s2r1").start();
        cluster.settle();
        assertThat(totals("s2r1", "t")).isEqualTo("100000\t100000");
        assertThat(outbox.waitingBytes()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"true, 1, 0", "false, 0, 1"})
    void d8ReplacedAddressGetsOnlyWhatWasMeantForAnyReplica(boolean isInternal, int arrived, long kept) {
        configure(isInternal, "s1r1", "s2r1");
        insertion(1, 1).run();
        configure(isInternal, "s1r1", "s2r2");

        assertThat(sums()).containsExactly(0, 0, 0, arrived);
        assertThat(waiting()).isEqualTo(kept);
    }

    @Test
    void outboxThatIsPutBackFromASnapshotLosesNoLaterInsert() {
        configure(false, "s2r1");
        Path run = Path.of("/outbox/run");
        insertion(0, 1).run();
        assertThat(sums()).containsExactly(0, 0, 1, 0);
        byte[] snapshot = DurableFiles.read(disk("s1r1"), run);
        outbox.close();
        outbox = open.get();
        insertion(0, 10).run();
        assertThat(sums()).containsExactly(0, 0, 11, 0);
        outbox.close();

        cluster.advanceTime(Duration.ofMinutes(1));
        delete("s1r1", Path.of("/outbox/progress"));
        DurableFiles.replace(disk("s1r1"), run, snapshot);
        outbox = open.get();
        insertion(0, 100).run();

        assertThat(sums()).containsExactly(0, 0, 111, 0);
    }

    @Test
    void d8AddressThatMovesToAnotherShardGetsNothingOfItsOldOne() {
        configure(false, "s1r1 s1r2", "s2r1 s2r2");
        insertion(0, 1).run();
        insertion(1, 10).run();
        configure(false, "s1r1", "s2r1 s2r2 s1r2");

        assertThat(sums()).containsExactly(1, 0, 10, 10);
        assertThat(waiting()).isEqualTo(1);
        configure(false, "s1r1 s1r2", "s2r1 s2r2");
        assertThat(sums()).containsExactly(1, 1, 10, 10);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void d8RowsOfARemovedShardAreKeptAndShownUntilItReturns(boolean isInternal) {
        configure(isInternal, "s1r1", "s2r1");
        insertion(0, 1).run();
        insertion(1, 10).run();
        outbox.close();
        configure(isInternal, "s2r1");
        outbox = open.get();
        insertion(0, 100).run();

        assertThat(sums()).containsExactly(0, 0, 110, 0);
        assertThat(outbox.queues())
                .filteredOn(queue -> queue.waiting() > 0)
                .singleElement()
                .satisfies(queue ->
                        assertThat(queue.errors().last().orElseThrow()).hasMessageContaining("no longer has shard 1"));
        configure(isInternal, "s1r1", "s2r1");
        assertThat(sums()).containsExactly(1, 0, 110, 0);
        assertThat(waiting()).isZero();
    }

    private void configure(boolean isInternal, String... shards) {
        topology.set(new Cluster(
                "c",
                Stream.of(shards)
                        .map(names -> new Shard(
                                1,
                                isInternal,
                                Stream.of(names.split(" "))
                                        .map(name -> cluster.node(name).address())
                                        .toList()))
                        .toList()));
    }

    private Runnable insertion(int shard, long value) {
        byte[] rows = BlockFrames.encode(Block.builder(FIELDS).addRow(0, value).build(), new int[] {0});
        List<Outbox.ShardRows> shards = List.of(new Outbox.ShardRows(Destination.of(topology.get(), shard), rows));
        return () -> outbox.stage(new InsertHeader(TABLE, FIELDS, 0, Settings.NONE), shards, Outbox.Wait.FOR_THIS_NODE)
                .commit(Optional.empty());
    }

    private List<Integer> sums() {
        outbox.setPaused(false);
        cluster.advanceTime(Duration.ofSeconds(1));
        return NODES.stream()
                .map(node -> Integer.valueOf(sql(node, "SELECT sum(v) FROM t")))
                .toList();
    }

    private long waiting() {
        return outbox.queues().stream().mapToLong(QueueStatus::waiting).sum();
    }

    /** Counts the objects and array elements that the outbox's own classes hold. */
    private static long countObjects(Outbox root) throws ReflectiveOperationException {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Object> left = new ArrayList<>(List.of(root));
        long count = 0;
        while (!left.isEmpty()) {
            Object next = left.remove(left.size() - 1);
            if (next instanceof Map<?, ?> map) {
                count += map.size();
                left.addAll(map.values());
            } else if (next instanceof Collection<?> collection) {
                count += collection.size();
                left.addAll(collection);
            } else if (next != null && next.getClass().isArray()) {
                count += java.lang.reflect.Array.getLength(next);
            } else if (next != null
                    && next.getClass().getPackage().equals(Outbox.class.getPackage())
                    && !next.getClass().isRecord()
                    && !next.getClass().isHidden()
                    && seen.add(next)) {
                count++;
                for (java.lang.reflect.Field field : next.getClass().getDeclaredFields()) {
                    field.setAccessible(true);
                    left.add(field.get(next));
                }
            }
        }
        return count;
    }
}
