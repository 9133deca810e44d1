package dev.pando.core.internal.execution;

import dev.pando.core.internal.setting.Setting;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** The query settings that more than one module honours. */
public final class CoreSettings {
    /** Threads for one statement; 0 is one for each core. */
    public static final Setting<Long> MAX_THREADS = Setting.number("max_threads", 0, 0, 1024);

    /** How long a statement waits for a peer, or for a replica to catch up. */
    public static final Setting<Duration> RECEIVE_TIMEOUT = Setting.seconds("receive_timeout", 300);

    /** Not for users: the initiator of a query tells each shard its number, from 1, and how many there are. */
    public static final Setting<Long> SHARD_NUMBER = Setting.number("_shard_num", 0);

    public static final Setting<Long> SHARD_COUNT = Setting.number("_shard_count", 0);

    /** Who sent the statement. It is in no catalog, so that only the node can set it. */
    public static final Setting<String> USER = Setting.text("_user", "default");

    /** The memory that one statement may hold on one node; 0 leaves only the node's budget. */
    static final Setting<Long> MAX_MEMORY_USAGE = Setting.bytes("max_memory_usage", 0);

    /** How long a statement may read and compute; 0 is no limit. */
    public static final Setting<Duration> MAX_EXECUTION_TIME = Setting.seconds("max_execution_time", 0);

    /** Limits the rows that are left to read after pruning, on one node; 0 is no limit. */
    public static final Setting<Long> MAX_ROWS_TO_READ = Setting.number("max_rows_to_read", 0);

    /** The zone of times that name none, in place of the node's. */
    public static final Setting<Optional<ZoneId>> SESSION_TIMEZONE =
            new Setting<>("session_timezone", List.of(), "", text -> {
                try {
                    return text.isEmpty() ? Optional.empty() : Optional.of(ZoneId.of(text));
                } catch (DateTimeException unknown) {
                    throw new IllegalArgumentException("a time zone such as Europe/Oslo", unknown);
                }
            });

    public static final List<Setting<?>> ALL = List.of(
            MAX_THREADS, RECEIVE_TIMEOUT, MAX_MEMORY_USAGE, MAX_EXECUTION_TIME, MAX_ROWS_TO_READ, SESSION_TIMEZONE);

    private CoreSettings() {}
}
