package dev.pando.query.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that starts with SYSTEM. The constants of its enums spell their keywords. */
public sealed interface SystemStatement extends Statement {

    /** {@code SYSTEM START activity table}, or STOP. No table means every table. */
    record Toggle(
            Activity activity, boolean start, @Nullable QualifiedName table) implements SystemStatement {}

    /** {@code SYSTEM action table}. */
    record OnTable(TableAction action, QualifiedName table) implements SystemStatement {}

    /** {@code SYSTEM action}. */
    record OnNode(NodeAction action) implements SystemStatement {}

    /** {@code SYSTEM SYNC REPLICA table IF EXISTS mode FROM 'source', ...}; only LIGHTWEIGHT has sources. */
    record SyncReplica(QualifiedName table, boolean ifExists, SyncMode mode, List<String> sources)
            implements SystemStatement {
        public SyncReplica {
            sources = List.copyOf(sources);
        }
    }

    /** {@code SYSTEM DROP REPLICA 'replica'}, FROM at most one of a TABLE, a DATABASE and a ZKPATH. */
    record DropReplica(
            String replica,
            @Nullable QualifiedName table,
            @Nullable String database,
            @Nullable String keeperPath) implements SystemStatement {}

    /** {@code SYSTEM CHECK REPLICAS table} or, with a source, {@code SYSTEM REPAIR REPLICAS table FROM 'source'}. */
    record CompareReplicas(QualifiedName table, @Nullable String source) implements SystemStatement {}

    /** Background work that can be paused. */
    enum Activity {
        MERGES,
        TTL_MERGES,
        FETCHES,
        REPLICATED_SENDS,
        REPLICATION_QUEUES,
        PULLING_REPLICATION_LOG,
        CLEANUP,
        DISTRIBUTED_SENDS
    }

    /** An action that needs a table. */
    enum TableAction {
        RESTART_REPLICA,
        RESTORE_REPLICA,
        FLUSH_DISTRIBUTED
    }

    /** An action on the whole node. */
    enum NodeAction {
        RESTART_REPLICAS,
        RELOAD_CONFIG,
        FLUSH_LOGS
    }

    /** How much a SYNC REPLICA waits for; DEFAULT when no keyword is written. */
    enum SyncMode {
        DEFAULT,
        STRICT,
        LIGHTWEIGHT,
        PULL
    }
}
