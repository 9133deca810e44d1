package dev.pando.distributed.internal.repair;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.background.BackgroundPool;
import dev.pando.core.internal.background.Job;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.execution.CoreSettings;
import dev.pando.core.internal.seam.Deadline;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.seam.Registration;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.internal.storage.TableSnapshot;
import dev.pando.core.table.TableName;
import dev.pando.core.type.Field;
import dev.pando.distributed.internal.wire.BlockFrames;
import dev.pando.distributed.internal.wire.DeliveryGate;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A node's answers to checks and repairs. What a visit holds is let go when it leaves, or has been silent too long. */
public final class Visitors implements AutoCloseable {
    /** How long a replica that is behind is waited for, while the others take no deliveries. */
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final Seams seams;
    private final ReplicaHost host;
    private final DeliveryGate gate;
    private final BackgroundPool pool;
    private final Map<Hash128, Visitor> visitors = new ConcurrentHashMap<>();
    private final Registration route;

    public Visitors(Seams seams, ReplicaHost host, DeliveryGate gate, BackgroundPool pool) {
        this.seams = seams;
        this.host = host;
        this.gate = gate;
        this.pool = pool;
        this.route = seams.transport().serve(Request.ROUTE, this::answer);
    }

    @Override
    public void close() {
        route.close();
        new TreeMap<>(visitors).values().forEach(Visitor::leave);
    }

    private void answer(byte[] message, OutputStream reply) throws IOException {
        ByteReader in = Request.MESSAGE.open(message, "A request from another node");
        Request request = in.readEnum(Request.class);
        Hash128 id = Hash128.read(in);
        if (request == Request.ROWS) {
            find(id).sendRows(in.readString(), reply);
            return;
        }
        reply.write(Request.MESSAGE.seal(out -> {
            switch (request) {
                case NAME -> out.writeString(host.replicaName());
                case OWES -> out.writeBoolean(host.owes(Address.parse(in.readString()), Request.readMarks(in)));
                case HOLD -> hold(id, new TableName(in.readString(), in.readString()), Settings.read(in), out);
                case LEAVE -> Optional.ofNullable(visitors.get(id)).ifPresent(Visitor::leave);
                default -> find(id).answer(request, in, out);
            }
        }));
    }

    private void hold(Hash128 id, TableName table, Settings settings, ByteWriter out) {
        Visitor visitor = new Visitor(id, table, settings);
        visitors.put(id, visitor);
        try {
            visitor.answer(Request.HOLD, new ByteReader(new byte[0]), out);
        } catch (RuntimeException e) {
            visitor.leave();
            throw e;
        }
    }

    private Visitor find(Hash128 id) {
        Visitor visitor = visitors.get(id);
        if (visitor == null) {
            throw gone();
        }
        return visitor;
    }

    private static PandoException gone() {
        return new PandoException(
                ErrorCode.ABORTED, "The replica has restarted, or has given up its snapshot after receive_timeout");
    }

    private final class Visitor {
        private final Hash128 id;
        private final TableName table;
        private final Settings settings;
        private final DeliveryGate.Hold hold;
        private final Job expiry;
        private final Monitor monitor = seams.scheduler().newMonitor();
        private @Nullable TableSnapshot snapshot;
        private Deadline lease;
        private boolean hasLeft;

        Visitor(Hash128 id, TableName table, Settings settings) {
            this.id = id;
            this.table = table;
            this.settings = settings;
            this.hold = gate.hold(table);
            this.lease = seams.clock().deadline(settings.get(CoreSettings.RECEIVE_TIMEOUT));
            this.expiry = pool.newJob("expire snapshot", this::expire);
        }

        void answer(Request request, ByteReader in, ByteWriter out) {
            Registration use = use();
            try (use) {
                switch (request) {
                    case HOLD -> Request.writeMarks(out, host.marks(table));
                    case ADVANCE -> advance(Request.readMarks(in), out);
                    case PIN -> pin(in.readBoolean(), out);
                    case DIGEST -> {
                        hold.close();
                        out.writeMap(
                                Digest.of(pinned(), host.compiler(table)),
                                out::writeString,
                                digest -> digest.write(out));
                    }
                    case REPLACE -> replace(in);
                    default -> throw new IllegalArgumentException(request + " is no step of a visit");
                }
            }
        }

        void sendRows(String partitionId, OutputStream reply) throws IOException {
            Registration use = use();
            try (use;
                    BlockStream rows = pinned().read(partitionId, false)) {
                BlockFrames.writeAll(rows, reply);
            }
        }

        void leave() {
            hold.close();
            expiry.close();
            visitors.remove(id);
            monitor.run(() -> {
                if (snapshot != null && !hasLeft) {
                    snapshot.close();
                }
                hasLeft = true;
            });
        }

        private void advance(Map<Hash128, Long> marks, ByteWriter out) {
            out.writeBoolean(hold.advance(marks, () -> Comparison.covers(host.marks(table), marks), PATIENCE));
        }

        private void pin(boolean forRepair, ByteWriter out) {
            if (snapshot == null) {
                snapshot = host.snapshot(table, forRepair, settings);
            }
            TableDefinition definition = snapshot.definition();
            out.writeString("%s%s of %s, partitioned by %s and ordered by %s"
                    .formatted(
                            definition.engine(),
                            definition.engineArguments(),
                            definition.storedFields(),
                            definition.keys().partition(),
                            definition.keys().sorting()));
            out.writeBoolean(definition.engine().startsWith("Replicated"));
            Request.writeMarks(out, snapshot.marks());
        }

        private void replace(ByteReader in) {
            Visit source = new Visit(seams.transport(), Address.parse(in.readString()), Hash128.read(in), settings);
            List<Field> fields = pinned().definition().storedFields();
            pinned().replace(
                            in.readList(in::readString),
                            partitionId -> source.rows(partitionId, fields),
                            Request.readMarks(in),
                            () -> gate.hold(table)::close);
        }

        private TableSnapshot pinned() {
            if (snapshot == null) {
                throw gone();
            }
            return snapshot;
        }

        /** Keeps the snapshot from being let go until the result is closed, which renews the lease. */
        private Registration use() {
            monitor.lock();
            if (hasLeft) {
                monitor.unlock();
                throw gone();
            }
            return () -> {
                lease = seams.clock().deadline(settings.get(CoreSettings.RECEIVE_TIMEOUT));
                expiry.triggerAfter(lease.remaining());
                monitor.unlock();
            };
        }

        private void expire() {
            Duration left = monitor.call(() -> lease.remaining());
            if (left.isZero()) {
                leave();
            } else {
                expiry.triggerAfter(left);
            }
        }
    }
}
