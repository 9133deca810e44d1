package dev.pando.internal.cluster;

import dev.pando.core.Address;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.execution.QueryControl;
import dev.pando.core.internal.setting.Settings;
import dev.pando.replicated.internal.table.ReplicatedTable;
import java.util.List;
import java.util.Optional;

/** A statement, without its ON CLUSTER, and the nodes that are to run it. */
public record ClusterTask(Hash128 id, String sql, String database, Settings settings, List<Address> hosts) {
    /** A node's means of running tasks. */
    public interface Executor {
        /** Runs a task, which fails with QUERY_WAS_CANCELLED soon after {@code control} is cancelled. */
        void execute(ClusterTask task, QueryControl control);

        /** Returns the table if the task changes a replicated one through its log, so that one replica runs it for all. */
        Optional<ReplicatedTable> replicatedTableOf(ClusterTask task);
    }

    static ClusterTask read(ByteReader in) {
        return new ClusterTask(
                Hash128.read(in),
                in.readString(),
                in.readString(),
                Settings.read(in),
                in.readList(() -> Address.parse(in.readString())));
    }

    void write(ByteWriter out) {
        id.write(out);
        out.writeString(sql);
        out.writeString(database);
        settings.write(out);
        out.writeList(hosts, host -> out.writeString(host.toString()));
    }
}
