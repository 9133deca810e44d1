package dev.pando.core.internal.execution;

import dev.pando.core.internal.setting.Setting;
import java.time.Duration;
import java.util.List;

/** The query settings that more than one module honours. */
public final class CoreSettings {
    /** Threads for one statement; 0 is one for each core. */
    public static final Setting<Long> MAX_THREADS = Setting.number("max_threads", 0, 0, 1024);

    /** How long a statement waits for a peer, or for a replica to catch up. */
    public static final Setting<Duration> RECEIVE_TIMEOUT = Setting.seconds("receive_timeout", 300);

    /** Not for users: the initiator of a query tells each shard its number, from 1, and how many there are. */
    public static final Setting<Long> SHARD_NUMBER = Setting.number("_shard_num", 0);

    public static final Setting<Long> SHARD_COUNT = Setting.number("_shard_count", 0);

    public static final List<Setting<?>> ALL = List.of(MAX_THREADS, RECEIVE_TIMEOUT);

    private CoreSettings() {}
}
