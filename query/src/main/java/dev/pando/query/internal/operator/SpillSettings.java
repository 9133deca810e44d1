package dev.pando.query.internal.operator;

import dev.pando.core.internal.setting.Setting;
import java.util.List;

/** When GROUP BY and ORDER BY move to disk. With 0 they do once half of the node's memory budget is in use. */
public final class SpillSettings {
    static final Setting<Long> GROUP_BY = Setting.bytes("max_bytes_before_external_group_by", 0);
    static final Setting<Long> SORT = Setting.bytes("max_bytes_before_external_sort", 0);

    public static final List<Setting<?>> ALL = List.of(GROUP_BY, SORT);

    private SpillSettings() {}
}
