package dev.pando.core.internal.definition;

import dev.pando.core.internal.setting.Settings;
import dev.pando.core.type.Field;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * All that defines a table but its name. The replicas of a table share it, so it leaves out the arguments that say
 * where a replica is: the path in ZooKeeper and the replica's name.
 *
 * @param version 0 when created, and one more with each ALTER
 * @param nextId the id that the next added column or index gets
 * @param engine the engine's name, such as {@code ReplicatedMergeTree}
 * @param engineArguments canonical SQL
 * @param zone the time zone in which stored expressions are computed, on every replica
 */
public record TableDefinition(
        long version,
        List<ColumnDefinition> columns,
        List<IndexDefinition> indexes,
        List<CheckConstraint> constraints,
        int nextId,
        String engine,
        List<String> engineArguments,
        TableKeys keys,
        List<TtlRule> ttl,
        Settings settings,
        Optional<ViewDefinition> view,
        String comment,
        ZoneId zone) {
    public TableDefinition {
        columns = List.copyOf(columns);
        indexes = List.copyOf(indexes);
        constraints = List.copyOf(constraints);
        ttl = List.copyOf(ttl);
        engineArguments = List.copyOf(engineArguments);
    }

    public static Builder builder(String engine, ZoneId zone) {
        return new TableDefinition(
                        0,
                        List.of(),
                        List.of(),
                        List.of(),
                        0,
                        engine,
                        List.of(),
                        TableKeys.NONE,
                        List.of(),
                        Settings.NONE,
                        Optional.empty(),
                        "",
                        zone)
                .toBuilder();
    }

    public Builder toBuilder() {
        return new Builder(this);
    }

    public Optional<ColumnDefinition> column(String name) {
        return columns.stream().filter(column -> column.name().equals(name)).findFirst();
    }

    public Optional<ColumnDefinition> column(int id) {
        return columns.stream().filter(column -> column.id() == id).findFirst();
    }

    public Optional<IndexDefinition> index(String name) {
        return indexes.stream().filter(index -> index.name().equals(name)).findFirst();
    }

    /** Returns whether rows, or the values of some column, expire. */
    public boolean hasTtl() {
        return !ttl.isEmpty()
                || columns.stream().anyMatch(column -> column.ttl().isPresent());
    }

    /** Returns the columns that an engine is given and keeps: all but ALIAS. */
    public List<ColumnDefinition> storedColumns() {
        return columns.stream().filter(ColumnDefinition::isStored).toList();
    }

    public List<Field> storedFields() {
        return storedColumns().stream().map(ColumnDefinition::field).toList();
    }

    /** Returns the columns of {@code SELECT *}. */
    public List<Field> ordinaryFields() {
        return columns.stream()
                .filter(ColumnDefinition::isOrdinary)
                .map(ColumnDefinition::field)
                .toList();
    }

    /** Makes a definition that differs from another in a few places. */
    public static final class Builder {
        private final TableDefinition base;
        private long version;
        private List<ColumnDefinition> columns;
        private List<IndexDefinition> indexes;
        private List<CheckConstraint> constraints;
        private List<TtlRule> ttl;
        private List<String> engineArguments;
        private TableKeys keys;
        private Settings settings;
        private Optional<ViewDefinition> view;
        private String comment;

        private Builder(TableDefinition base) {
            this.base = base;
            version = base.version;
            columns = base.columns;
            indexes = base.indexes;
            constraints = base.constraints;
            ttl = base.ttl;
            engineArguments = base.engineArguments;
            keys = base.keys;
            settings = base.settings;
            view = base.view;
            comment = base.comment;
        }

        public Builder version(long newVersion) {
            version = newVersion;
            return this;
        }

        /** Sets the columns. New ones have ids from the base's {@code nextId} on. */
        public Builder columns(List<ColumnDefinition> newColumns) {
            columns = newColumns;
            return this;
        }

        public Builder indexes(List<IndexDefinition> newIndexes) {
            indexes = newIndexes;
            return this;
        }

        public Builder constraints(List<CheckConstraint> newConstraints) {
            constraints = newConstraints;
            return this;
        }

        public Builder ttl(List<TtlRule> newTtl) {
            ttl = newTtl;
            return this;
        }

        public Builder engineArguments(List<String> newArguments) {
            engineArguments = newArguments;
            return this;
        }

        public Builder keys(TableKeys newKeys) {
            keys = newKeys;
            return this;
        }

        public Builder settings(Settings newSettings) {
            settings = newSettings;
            return this;
        }

        public Builder view(ViewDefinition newView) {
            view = Optional.of(newView);
            return this;
        }

        public Builder comment(String newComment) {
            comment = newComment;
            return this;
        }

        public TableDefinition build() {
            int nextId = IntStream.concat(
                            columns.stream().mapToInt(ColumnDefinition::id),
                            indexes.stream().mapToInt(IndexDefinition::id))
                    .map(id -> id + 1)
                    .reduce(base.nextId, Math::max);
            return new TableDefinition(
                    version,
                    columns,
                    indexes,
                    constraints,
                    nextId,
                    base.engine,
                    engineArguments,
                    keys,
                    ttl,
                    settings,
                    view,
                    comment,
                    base.zone);
        }
    }
}
