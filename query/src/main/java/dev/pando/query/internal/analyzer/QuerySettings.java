package dev.pando.query.internal.analyzer;

import dev.pando.core.internal.setting.Setting;
import java.util.List;
import java.util.Locale;

/** The settings that SELECT honours. */
public final class QuerySettings {
    /** What a non-GLOBAL subquery over a Distributed table means inside a query over one. */
    public enum ProductMode {
        /** It is refused. */
        DENY,
        /** Each shard reads its own part of the table. */
        LOCAL,
        /** It is taken to be GLOBAL. */
        GLOBAL,
        /** Each shard queries all shards. */
        ALLOW
    }

    /** The strictness of a join that names none. */
    public enum JoinStrictness {
        ALL,
        ANY
    }

    static final Setting<Boolean> ASTERISK_INCLUDE_ALIAS_COLUMNS =
            Setting.flag("asterisk_include_alias_columns", false);
    static final Setting<Boolean> ASTERISK_INCLUDE_MATERIALIZED_COLUMNS =
            Setting.flag("asterisk_include_materialized_columns", false);
    static final Setting<Boolean> ENABLE_POSITIONAL_ARGUMENTS = Setting.flag("enable_positional_arguments", true);
    /** Reads every table that can be with FINAL. */
    static final Setting<Boolean> FINAL = Setting.flag("final", false);

    /** Lets a column be LowCardinality of a number or a time, which gains nothing. */
    public static final Setting<Boolean> ALLOW_SUSPICIOUS_LOW_CARDINALITY =
            Setting.flag("allow_suspicious_low_cardinality_types", false);

    static final Setting<Boolean> JOIN_USE_NULLS = Setting.flag("join_use_nulls", false);
    static final Setting<JoinStrictness> JOIN_DEFAULT_STRICTNESS =
            Setting.choice("join_default_strictness", JoinStrictness.ALL);

    /** ALL or DISTINCT, for a UNION that says neither. Without it such a one is refused. */
    static final Setting<String> UNION_DEFAULT_MODE = new Setting<>("union_default_mode", List.of(), "", text -> {
        if (!text.matches("(?i)|all|distinct")) {
            throw new IllegalArgumentException("ALL, DISTINCT or an empty string");
        }
        return text.toUpperCase(Locale.ROOT);
    });

    /** A longer result fails; 0 is no bound. */
    public static final Setting<Long> MAX_RESULT_ROWS = Setting.number("max_result_rows", 0);

    public static final Setting<ProductMode> DISTRIBUTED_PRODUCT_MODE =
            Setting.choice("distributed_product_mode", ProductMode.DENY);

    /** With 1, each shard runs the whole query. With 2, the initiator then applies ORDER BY and LIMIT. */
    static final Setting<Long> DISTRIBUTED_GROUP_BY_NO_MERGE = Setting.number("distributed_group_by_no_merge", 0, 0, 2);

    static final Setting<Long> MAX_DISTRIBUTED_DEPTH = Setting.number("max_distributed_depth", 5, 1, 100);

    /** Which groups WITH TOTALS takes in. No group is ever dropped for a limit, so all but the first mean those that pass HAVING. */
    public enum TotalsMode {
        BEFORE_HAVING,
        AFTER_HAVING_INCLUSIVE,
        AFTER_HAVING_EXCLUSIVE,
        AFTER_HAVING_AUTO
    }

    static final Setting<TotalsMode> TOTALS_MODE = Setting.choice("totals_mode", TotalsMode.AFTER_HAVING_EXCLUSIVE);

    /** A further LIMIT on the result, or on a subquery that names it; 0 is none. */
    static final Setting<Long> LIMIT = Setting.number("limit", 0);

    static final Setting<Long> OFFSET = Setting.number("offset", 0);

    public static final List<Setting<?>> ALL = List.of(
            FINAL,
            TOTALS_MODE,
            LIMIT,
            OFFSET,
            ASTERISK_INCLUDE_ALIAS_COLUMNS,
            ASTERISK_INCLUDE_MATERIALIZED_COLUMNS,
            ENABLE_POSITIONAL_ARGUMENTS,
            ALLOW_SUSPICIOUS_LOW_CARDINALITY,
            JOIN_USE_NULLS,
            JOIN_DEFAULT_STRICTNESS,
            UNION_DEFAULT_MODE,
            MAX_RESULT_ROWS,
            DISTRIBUTED_PRODUCT_MODE,
            DISTRIBUTED_GROUP_BY_NO_MERGE,
            MAX_DISTRIBUTED_DEPTH);

    private QuerySettings() {}
}
