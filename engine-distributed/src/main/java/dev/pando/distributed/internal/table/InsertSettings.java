package dev.pando.distributed.internal.table;

import dev.pando.core.internal.setting.Setting;
import java.time.Duration;
import java.util.List;

/** The settings that govern writes to a Distributed table, beside {@link DistributedSettings#FOREGROUND_INSERT}. */
public final class InsertSettings {
    /** The shard that gets every row, from 1; 0 leaves it to the sharding key. */
    static final Setting<Long> SHARD_ID = Setting.number("insert_shard_id", 0);

    static final Setting<Boolean> ONE_RANDOM_SHARD = Setting.flag("insert_distributed_one_random_shard", false);

    /** Those of a query. */
    public static final List<Setting<?>> OF_QUERY = List.of(SHARD_ID, ONE_RANDOM_SHARD);

    /** 0 is no limit, for both. */
    static final Setting<Long> BYTES_TO_DELAY_INSERT = Setting.number("bytes_to_delay_insert", 0);

    static final Setting<Long> BYTES_TO_THROW_INSERT = Setting.number("bytes_to_throw_insert", 0);
    static final Setting<Duration> MAX_DELAY_TO_INSERT = Setting.seconds("max_delay_to_insert", 60);

    /** Those of a table. The outbox is always synced, so the last two change nothing. */
    public static final List<Setting<?>> OF_TABLE = List.of(
            BYTES_TO_DELAY_INSERT,
            BYTES_TO_THROW_INSERT,
            MAX_DELAY_TO_INSERT,
            Setting.flag("fsync_after_insert", true),
            Setting.flag("fsync_directories", true));

    /** The receiving tables declare it, and act on it. */
    static final Setting<String> DEDUPLICATION_TOKEN = Setting.text("insert_deduplication_token", "");

    /** No user's: stands for the targets that a delivery's rows have been sent to, through any materialized views. */
    static final Setting<String> TARGETS_PASSED = Setting.text("_targets_passed", "");

    private InsertSettings() {}
}
