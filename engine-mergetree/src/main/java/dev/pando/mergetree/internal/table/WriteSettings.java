package dev.pando.mergetree.internal.table;

import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.setting.Setting;
import java.util.List;

/** The query settings that govern writes to a MergeTree table. */
public final class WriteSettings {
    /** Whom a statement waits for: 0 nobody, 1 this replica, 2 every replica, 3 those that are running. */
    public static final Setting<Long> MUTATIONS_SYNC = Setting.number("mutations_sync", 0, 0, 3);

    /** The same for ALTER, OPTIMIZE and TRUNCATE, which this replica always sees at once. */
    public static final Setting<Long> ALTER_SYNC =
            Setting.number("alter_sync", 1, 0, 3).withAlias("replication_alter_partitions_sync");

    public static final Setting<Boolean> INSERT_DEDUPLICATE = Setting.flag("insert_deduplicate", true);
    public static final Setting<String> INSERT_DEDUPLICATION_TOKEN = Setting.text("insert_deduplication_token", "");

    /** Whether an ALTER that sets a TTL also applies it to the rows that there are. */
    public static final Setting<Boolean> MATERIALIZE_TTL_AFTER_MODIFY =
            Setting.flag("materialize_ttl_after_modify", true);

    public static final Setting<Long> LIGHTWEIGHT_DELETES_SYNC = Setting.number("lightweight_deletes_sync", 1, 0, 2);

    /** Overrides {@link #INSERT_DEDUPLICATE} when it is {@code disable}. */
    static final Setting<Deduplicate> DEDUPLICATE_INSERT = Setting.choice("deduplicate_insert", Deduplicate.ENABLE);

    /** Whether a small insert may share a part with those that arrive beside it. */
    static final Setting<Boolean> ASYNC_INSERT = Setting.flag("async_insert", true);

    /** Has no effect: an insert never waits for company, and a reply before the commit would hide its failure. */
    static final Setting<Boolean> WAIT_FOR_ASYNC_INSERT = Setting.flag("wait_for_async_insert", true);

    public static final List<Setting<?>> ALL = List.of(
            ASYNC_INSERT,
            WAIT_FOR_ASYNC_INSERT,
            DEDUPLICATE_INSERT,
            MATERIALIZE_TTL_AFTER_MODIFY,
            LIGHTWEIGHT_DELETES_SYNC,
            MUTATIONS_SYNC,
            ALTER_SYNC,
            INSERT_DEDUPLICATE,
            INSERT_DEDUPLICATION_TOKEN);

    static final long ALL_REPLICAS = 2;

    static final long ACTIVE_REPLICAS = 3;

    /** The values of {@link #DEDUPLICATE_INSERT}. */
    public enum Deduplicate {
        ENABLE,
        DISABLE,
        BACKWARD_COMPATIBLE_CHOICE
    }

    private WriteSettings() {}

    public static boolean deduplicates(QueryContext context) {
        return context.get(INSERT_DEDUPLICATE) && context.get(DEDUPLICATE_INSERT) != Deduplicate.DISABLE;
    }
}
