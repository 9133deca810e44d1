package dev.pando.replicated.internal.replica;

import dev.pando.core.internal.setting.Setting;
import java.util.List;
import java.util.OptionalInt;

/** The query settings of replicated tables, with ClickHouse's names and defaults. */
public final class ReplicaSettings {
    /** How many replicas must have an insert; nothing stands for {@code auto}, a majority. Below 2 is off. */
    public static final Setting<OptionalInt> INSERT_QUORUM = new Setting<>("insert_quorum", List.of(), "0", text -> {
        if (!text.matches("auto|[0-9]{1,4}")) {
            throw new IllegalArgumentException("a number of replicas, or 'auto'");
        }
        return text.equals("auto") ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(text));
    });

    public static final Setting<Long> INSERT_QUORUM_TIMEOUT_MILLIS = Setting.number("insert_quorum_timeout", 600_000);

    /** How often an insert that finds no connection to ZooKeeper looks again. The default takes 3 s; ClickHouse's is 20. */
    public static final Setting<Long> INSERT_KEEPER_MAX_RETRIES = Setting.number("insert_keeper_max_retries", 5);

    /** Has no effect: quorum inserts always run in parallel, and sequentially consistent reads work all the same. */
    public static final Setting<Boolean> INSERT_QUORUM_PARALLEL = Setting.flag("insert_quorum_parallel", true);

    public static final Setting<Boolean> SELECT_SEQUENTIAL_CONSISTENCY =
            Setting.flag("select_sequential_consistency", false);

    /** How long a statement that waits for all replicas waits for one that is not running; negative is no limit. */
    public static final Setting<Long> WAIT_FOR_INACTIVE_SECONDS =
            Setting.number("replication_wait_for_inactive_replica_timeout", 120, -Long.MAX_VALUE, Long.MAX_VALUE);

    public static final List<Setting<?>> ALL = List.of(
            INSERT_KEEPER_MAX_RETRIES,
            INSERT_QUORUM,
            INSERT_QUORUM_TIMEOUT_MILLIS,
            INSERT_QUORUM_PARALLEL,
            SELECT_SEQUENTIAL_CONSISTENCY,
            WAIT_FOR_INACTIVE_SECONDS);

    private ReplicaSettings() {}
}
