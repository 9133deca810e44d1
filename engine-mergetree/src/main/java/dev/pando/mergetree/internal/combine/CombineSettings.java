package dev.pando.mergetree.internal.combine;

import dev.pando.core.internal.setting.Setting;
import java.util.List;

/** The query settings that say when rows of equal key are combined. */
public final class CombineSettings {
    /** Combines the rows of an inserted block with each other, as a merge would. */
    public static final Setting<Boolean> OPTIMIZE_ON_INSERT = Setting.flag("optimize_on_insert", true);

    static final Setting<Boolean> FINAL_WITHIN_PARTITIONS =
            Setting.flag("do_not_merge_across_partitions_select_final", false);

    public static final List<Setting<?>> ALL = List.of(OPTIMIZE_ON_INSERT, FINAL_WITHIN_PARTITIONS);

    private CombineSettings() {}
}
