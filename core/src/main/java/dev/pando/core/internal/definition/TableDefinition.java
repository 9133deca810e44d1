package dev.pando.core.internal.definition;

import dev.pando.core.internal.setting.Settings;
import dev.pando.core.type.Field;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/**
 * All that defines a table but its name. The replicas of a table share it, so it leaves out the arguments that say
 * where a replica is: the path in ZooKeeper and the replica's name.
 *
 * @param version 0 when created, and one more with each ALTER
 * @param nextColumnId the id that the next added column gets
 * @param engine the engine's name, such as {@code ReplicatedMergeTree}
 * @param engineArguments canonical SQL
 * @param zone the time zone in which stored expressions are computed, on every replica
 */
public record TableDefinition(
        long version,
        List<ColumnDefinition> columns,
        int nextColumnId,
        String engine,
        List<String> engineArguments,
        TableKeys keys,
        Settings settings,
        String comment,
        ZoneId zone) {
    public TableDefinition {
        columns = List.copyOf(columns);
        engineArguments = List.copyOf(engineArguments);
    }

    public static Builder builder(String engine, ZoneId zone) {
        return new TableDefinition(0, List.of(), 0, engine, List.of(), TableKeys.NONE, Settings.NONE, "", zone)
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
        private List<String> engineArguments;
        private TableKeys keys;
        private Settings settings;
        private String comment;

        private Builder(TableDefinition base) {
            this.base = base;
            version = base.version;
            columns = base.columns;
            engineArguments = base.engineArguments;
            keys = base.keys;
            settings = base.settings;
            comment = base.comment;
        }

        public Builder version(long newVersion) {
            version = newVersion;
            return this;
        }

        /** Sets the columns. New ones have ids from the base's {@code nextColumnId} on. */
        public Builder columns(List<ColumnDefinition> newColumns) {
            columns = newColumns;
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

        public Builder comment(String newComment) {
            comment = newComment;
            return this;
        }

        public TableDefinition build() {
            int nextId = columns.stream().mapToInt(column -> column.id() + 1).reduce(base.nextColumnId, Math::max);
            return new TableDefinition(
                    version, columns, nextId, base.engine, engineArguments, keys, settings, comment, base.zone);
        }
    }
}
