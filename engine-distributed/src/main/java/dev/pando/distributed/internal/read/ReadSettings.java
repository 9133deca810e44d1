package dev.pando.distributed.internal.read;

import dev.pando.core.internal.setting.Setting;
import java.time.Duration;
import java.util.List;

/** The query settings that govern reading through a cluster, with ClickHouse's names and defaults. */
public final class ReadSettings {
    /** The order in which the replicas of a shard are asked, among those with the fewest recent errors. */
    enum LoadBalancing {
        RANDOM,
        IN_ORDER,
        FIRST_OR_RANDOM,
        ROUND_ROBIN
    }

    public static final Setting<Boolean> PREFER_LOCALHOST_REPLICA = Setting.flag("prefer_localhost_replica", true);
    static final Setting<LoadBalancing> LOAD_BALANCING = Setting.choice("load_balancing", LoadBalancing.RANDOM);
    static final Setting<Long> FIRST_OFFSET = Setting.number("load_balancing_first_offset", 0);

    /** A replica that is this late is stale; 0 never looks. */
    static final Setting<Duration> MAX_REPLICA_DELAY =
            Setting.seconds("max_replica_delay_for_distributed_queries", 300);

    static final Setting<Boolean> FALLBACK_TO_STALE =
            Setting.flag("fallback_to_stale_replicas_for_distributed_queries", true);
    static final Setting<Boolean> SKIP_UNAVAILABLE_SHARDS = Setting.flag("skip_unavailable_shards", false);
    static final Setting<Boolean> SKIP_UNUSED_SHARDS = Setting.flag("optimize_skip_unused_shards", false);

    /** Fails a query whose shards cannot be told: with 1 if the table has a sharding key, with 2 always. */
    static final Setting<Long> FORCE_SKIP_UNUSED_SHARDS = Setting.number("force_optimize_skip_unused_shards", 0, 0, 2);

    static final Setting<Long> MOST_KEYS_TO_TRY =
            Setting.number("optimize_skip_unused_shards_limit", 1000, 0, 1_000_000);

    public static final List<Setting<?>> ALL = List.of(
            PREFER_LOCALHOST_REPLICA,
            LOAD_BALANCING,
            FIRST_OFFSET,
            MAX_REPLICA_DELAY,
            FALLBACK_TO_STALE,
            SKIP_UNAVAILABLE_SHARDS,
            SKIP_UNUSED_SHARDS,
            FORCE_SKIP_UNUSED_SHARDS,
            MOST_KEYS_TO_TRY);

    private ReadSettings() {}
}
