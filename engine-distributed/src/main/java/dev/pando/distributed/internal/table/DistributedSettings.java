package dev.pando.distributed.internal.table;

import dev.pando.core.internal.setting.Setting;
import java.util.List;

/** The query settings that govern Distributed tables. */
public final class DistributedSettings {
    public static final Setting<Boolean> FOREGROUND_INSERT =
            Setting.flag("distributed_foreground_insert", false).withAlias("insert_distributed_sync");

    public static final List<Setting<?>> ALL = List.of(FOREGROUND_INSERT);

    private DistributedSettings() {}
}
