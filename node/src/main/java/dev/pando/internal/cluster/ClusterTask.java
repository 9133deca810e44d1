package dev.pando.internal.cluster;

import dev.pando.core.Address;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.execution.QueryControl;
import dev.pando.core.internal.setting.Settings;
import dev.pando.replicated.internal.table.ReplicatedTable;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * A statement, without its ON CLUSTER, and the nodes that are to run it.
 *
 * @param initiator absent if the node that was given the statement does not listen
 * @param issuedAt the value of {@code now()} on every host, however late it is
 */
public record ClusterTask(
        Hash128 id,
        String cluster,
        String sql,
        String database,
        Settings settings,
        List<Address> hosts,
        Optional<Address> initiator,
        Instant issuedAt) {
    /** A node's means of running tasks. */
    public interface Executor {
        /** Runs a task, which fails with QUERY_WAS_CANCELLED soon after {@code control} is cancelled. */
        void execute(ClusterTask task, QueryControl control);

        /** Returns the table if the task changes a replicated one through its log, so that one replica runs it for all. */
        Optional<ReplicatedTable> replicatedTableOf(ClusterTask task);

        /** Returns whether running the task twice in a row leaves what running it once does. */
        boolean isRepeatable(ClusterTask task);
    }

    /** Returns what the macro {@code uuid} stands for, on every host. */
    public UUID uuid() {
        return new UUID(id.high(), id.low());
    }

    static ClusterTask read(ByteReader in) {
        return new ClusterTask(
                Hash128.read(in),
                in.readString(),
                in.readString(),
                in.readString(),
                Settings.read(in),
                in.readList(() -> Address.parse(in.readString())),
                in.readOptional(() -> Address.parse(in.readString())),
                in.readInstant());
    }

    void write(ByteWriter out) {
        id.write(out);
        out.writeString(cluster);
        out.writeString(sql);
        out.writeString(database);
        settings.write(out);
        out.writeList(hosts, host -> out.writeString(host.toString()));
        out.writeOptional(initiator, address -> out.writeString(address.toString()));
        out.writeInstant(issuedAt);
    }
}
