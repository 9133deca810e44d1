package dev.pando.mergetree.internal.data;

import dev.pando.core.internal.execution.CoreSettings;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.setting.Setting;
import dev.pando.mergetree.internal.scan.ScanOptions;
import dev.pando.mergetree.internal.scan.SkipIndexOptions;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The query settings that steer how parts are written and read, with ClickHouse's names and defaults. */
public final class DataSettings {
    /** 0 is no limit. */
    public static final Setting<Long> MAX_PARTITIONS_PER_INSERT_BLOCK =
            Setting.number("max_partitions_per_insert_block", 100);

    /** Refuses a query whose filter says nothing about the primary key. */
    static final Setting<Boolean> FORCE_PRIMARY_KEY = Setting.flag("force_primary_key", false);

    /** Refuses a query whose filter says nothing about the partition key. */
    static final Setting<Boolean> FORCE_INDEX_BY_DATE = Setting.flag("force_index_by_date", false);

    static final Setting<Boolean> USE_PRIMARY_KEY = Setting.flag("use_primary_key", true);
    static final Setting<Boolean> USE_PARTITION_PRUNING = Setting.flag("use_partition_pruning", true);

    static final Setting<Boolean> USE_SKIP_INDEXES = Setting.flag("use_skip_indexes", true);

    /** Names of indexes, separated by commas. Refuses a query whose filter cannot use them all. */
    static final Setting<String> FORCE_DATA_SKIPPING_INDICES = Setting.text("force_data_skipping_indices", "");

    /** Names of indexes, separated by commas, that a query is not to use. */
    static final Setting<String> IGNORE_DATA_SKIPPING_INDICES = Setting.text("ignore_data_skipping_indices", "");

    public static final List<Setting<?>> ALL = List.of(
            MAX_PARTITIONS_PER_INSERT_BLOCK,
            FORCE_PRIMARY_KEY,
            FORCE_INDEX_BY_DATE,
            USE_PRIMARY_KEY,
            USE_PARTITION_PRUNING,
            USE_SKIP_INDEXES,
            FORCE_DATA_SKIPPING_INDICES,
            IGNORE_DATA_SKIPPING_INDICES);

    private static final Pattern INDEX_NAME = Pattern.compile("`([^`]*)`|\"([^\"]*)\"|'([^']*)'|([^,\\s]+)");

    private DataSettings() {}

    static ScanOptions scanOptions(QueryContext context) {
        return new ScanOptions(
                context.get(USE_PARTITION_PRUNING),
                context.get(USE_PRIMARY_KEY),
                context.get(FORCE_INDEX_BY_DATE),
                context.get(FORCE_PRIMARY_KEY),
                new SkipIndexOptions(
                        context.get(USE_SKIP_INDEXES),
                        indexNames(context.get(FORCE_DATA_SKIPPING_INDICES)),
                        indexNames(context.get(IGNORE_DATA_SKIPPING_INDICES))),
                context.get(CoreSettings.MAX_ROWS_TO_READ));
    }

    private static List<String> indexNames(String list) {
        return INDEX_NAME
                .matcher(list)
                .results()
                .map(name -> IntStream.rangeClosed(1, name.groupCount())
                        .mapToObj(name::group)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElseThrow())
                .toList();
    }
}
