package dev.pando.mergetree.internal.state;

import dev.pando.core.internal.setting.Setting;
import java.time.Duration;
import java.util.List;

/** The settings of a MergeTree table, with ClickHouse's names and defaults. */
public final class MergeTreeSettings {
    public static final Setting<Long> INDEX_GRANULARITY = Setting.number("index_granularity", 8192, 1, 1 << 20);
    public static final Setting<Long> INDEX_GRANULARITY_BYTES = Setting.number("index_granularity_bytes", 10 << 20);
    public static final Setting<String> PART_LAYOUT = Setting.text("part_layout", "columnar");
    public static final Setting<Boolean> ALLOW_FLOATING_POINT_PARTITION_KEY =
            Setting.flag("allow_floating_point_partition_key", false);
    public static final Setting<Boolean> ALLOW_NULLABLE_KEY = Setting.flag("allow_nullable_key", false);
    public static final Setting<Long> MAX_BYTES_TO_MERGE =
            Setting.number("max_bytes_to_merge_at_max_space_in_pool", 150L << 30);
    public static final Setting<Long> PARTS_TO_DELAY_INSERT = Setting.number("parts_to_delay_insert", 1000);
    public static final Setting<Long> PARTS_TO_THROW_INSERT = Setting.number("parts_to_throw_insert", 3000);
    public static final Setting<Long> MAX_PARTS_IN_TOTAL = Setting.number("max_parts_in_total", 100_000);
    public static final Setting<Long> FINISHED_MUTATIONS_TO_KEEP =
            Setting.number("finished_mutations_to_keep", 100, 1, 100_000);
    public static final Setting<Long> DEDUPLICATION_WINDOW = Setting.number("non_replicated_deduplication_window", 0);
    public static final Setting<Long> REPLICATED_DEDUPLICATION_WINDOW =
            Setting.number("replicated_deduplication_window", 10_000);
    public static final Setting<Duration> REPLICATED_DEDUPLICATION_AGE =
            Setting.seconds("replicated_deduplication_window_seconds", 3600);

    /** The least time between two rewrites of a partition for the sake of a TTL alone. */
    public static final Setting<Duration> MERGE_WITH_TTL_TIMEOUT = Setting.seconds("merge_with_ttl_timeout", 14_400);

    /** Whether a TTL alone only ever removes whole parts. */
    public static final Setting<Boolean> TTL_ONLY_DROP_PARTS = Setting.flag("ttl_only_drop_parts", false);

    public static final Setting<Boolean> ALLOW_CLEANUP =
            Setting.flag("allow_experimental_replacing_merge_with_cleanup", false);

    /** The most entries that a replicated table's log keeps. A stopped replica that is further behind is evicted. */
    public static final Setting<Long> MAX_REPLICATED_LOGS_TO_KEEP =
            Setting.number("max_replicated_logs_to_keep", 1000, 1, 100_000);

    /** Whether replicas fetch a merged or mutated part rather than make it again. */
    public static final Setting<Boolean> ALWAYS_FETCH_MERGED_PART = Setting.flag("always_fetch_merged_part", false);

    /** Bytes a second for each replica of the table; 0 is no limit. */
    public static final Setting<Long> MAX_FETCH_BANDWIDTH =
            Setting.number("max_replicated_fetches_network_bandwidth", 0);

    public static final Setting<Long> MAX_SEND_BANDWIDTH = Setting.number("max_replicated_sends_network_bandwidth", 0);

    public static final List<Setting<?>> ALL = List.of(
            MAX_REPLICATED_LOGS_TO_KEEP,
            ALWAYS_FETCH_MERGED_PART,
            MAX_FETCH_BANDWIDTH,
            MAX_SEND_BANDWIDTH,
            MERGE_WITH_TTL_TIMEOUT,
            TTL_ONLY_DROP_PARTS,
            ALLOW_CLEANUP,
            INDEX_GRANULARITY,
            INDEX_GRANULARITY_BYTES,
            PART_LAYOUT,
            ALLOW_FLOATING_POINT_PARTITION_KEY,
            ALLOW_NULLABLE_KEY,
            MAX_BYTES_TO_MERGE,
            PARTS_TO_DELAY_INSERT,
            PARTS_TO_THROW_INSERT,
            MAX_PARTS_IN_TOTAL,
            FINISHED_MUTATIONS_TO_KEEP,
            DEDUPLICATION_WINDOW,
            REPLICATED_DEDUPLICATION_WINDOW,
            REPLICATED_DEDUPLICATION_AGE);

    private MergeTreeSettings() {}
}
