package dev.pando.distributed.internal.table;

import dev.pando.core.internal.setting.Setting;
import java.util.List;

/** The query settings that govern Distributed tables. */
public final class DistributedSettings {
    public static final Setting<Boolean> FOREGROUND_INSERT =
            Setting.flag("distributed_foreground_insert", false).withAlias("insert_distributed_sync");
    public static final Setting<Boolean> PREFER_LOCALHOST_REPLICA = Setting.flag("prefer_localhost_replica", true);
    public static final Setting<Long> MAX_DEPTH = Setting.number("max_distributed_depth", 5, 1, 100);

    public static final List<Setting<?>> ALL = List.of(FOREGROUND_INSERT, PREFER_LOCALHOST_REPLICA, MAX_DEPTH);

    /** How many Distributed tables a query has passed through. It travels with the settings; users cannot set it. */
    static final Setting<Long> DEPTH = Setting.number("distributed_depth", 0);

    private DistributedSettings() {}
}
