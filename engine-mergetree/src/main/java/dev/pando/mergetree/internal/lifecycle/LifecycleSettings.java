package dev.pando.mergetree.internal.lifecycle;

import dev.pando.core.internal.setting.Setting;
import java.util.List;

/** The query settings that guard and steer commands on whole parts, with ClickHouse's names and defaults. */
public final class LifecycleSettings {
    public static final Setting<Boolean> ALLOW_DROP_DETACHED = Setting.flag("allow_drop_detached", false);
    public static final Setting<Boolean> ALLOW_REPLACE_FROM_EMPTY =
            Setting.flag("allow_replace_partition_from_empty_source", false);
    public static final Setting<Boolean> CHECK_SINGLE_VALUE = Setting.flag("check_query_single_value_result", false);

    public static final List<Setting<?>> ALL =
            List.of(ALLOW_DROP_DETACHED, ALLOW_REPLACE_FROM_EMPTY, CHECK_SINGLE_VALUE);

    private LifecycleSettings() {}
}
