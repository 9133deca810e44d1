package dev.pando.query.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table's engine and the clauses that follow it. A key of several expressions is one call of {@code tuple}. */
public record StorageClause(
        @Nullable NamedCall engine,
        @Nullable ExpressionNode partitionBy,
        @Nullable ExpressionNode primaryKey,
        @Nullable ExpressionNode orderBy,
        @Nullable ExpressionNode sampleBy,
        List<TtlClause> ttl,
        List<SettingNode> settings) {
    /** None of the clauses. */
    public static final StorageClause NONE = new StorageClause(null, null, null, null, null, List.of(), List.of());

    public StorageClause {
        ttl = List.copyOf(ttl);
        settings = List.copyOf(settings);
    }

    public StorageClause withSettings(List<SettingNode> newSettings) {
        return new StorageClause(engine, partitionBy, primaryKey, orderBy, sampleBy, ttl, newSettings);
    }

    /** {@code expiry WHERE where GROUP BY groupBy SET assignments}. Without GROUP BY, expired rows are deleted. */
    public record TtlClause(
            ExpressionNode expiry,
            @Nullable ExpressionNode where,
            List<ExpressionNode> groupBy,
            List<Assignment> assignments) {
        public TtlClause {
            groupBy = List.copyOf(groupBy);
            assignments = List.copyOf(assignments);
        }
    }
}
