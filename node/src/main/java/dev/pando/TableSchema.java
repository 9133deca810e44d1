package dev.pando;

import dev.pando.core.internal.text.Quoting;
import dev.pando.core.table.TableName;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Field;
import dev.pando.query.internal.parser.SqlParser;
import dev.pando.query.internal.syntax.SqlPrinter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Describes a table for {@link Pando#createTable}. It is immutable: each method returns a changed copy.
 *
 * <pre>{@code
 * TableSchema.mergeTree()
 *         .column("at", Types.DATE_TIME)
 *         .column("counter", Types.UINT32)
 *         .partitionBy("toYYYYMM(at)")
 *         .orderBy("counter", "at")
 * }</pre>
 *
 * <p>An element of a key is the name of a column, whatever characters it has, or else a SQL expression. Nothing is
 * checked before the table is created.
 */
public final class TableSchema {
    private final List<Field> columns;
    private final String engine;
    private final Optional<String> shardingKey;
    private final Map<String, List<String>> keys;
    private final Map<String, String> settings;

    private TableSchema(
            List<Field> columns,
            String engine,
            Optional<String> shardingKey,
            Map<String, List<String>> keys,
            Map<String, String> settings) {
        this.columns = columns;
        this.engine = engine;
        this.shardingKey = shardingKey;
        this.keys = keys;
        this.settings = settings;
    }

    /** Describes a table on this node alone. Without {@link #orderBy} it is unsorted. */
    public static TableSchema mergeTree() {
        return of("MergeTree", Optional.empty());
    }

    /** Describes one replica. Tables that have the same path are replicas of each other. Both texts may use macros. */
    public static TableSchema replicatedMergeTree(String zooKeeperPath, String replicaName) {
        return of("ReplicatedMergeTree", Optional.empty(), zooKeeperPath, replicaName);
    }

    /** Describes a table whose rows are in {@code shardTable} on each shard of a cluster. */
    public static TableSchema distributed(String cluster, TableName shardTable, String shardingKey) {
        return of("Distributed", Optional.of(shardingKey), cluster, shardTable.database(), shardTable.table());
    }

    /** Adds a column after the others. */
    public TableSchema column(String name, DataType type) {
        return new TableSchema(
                Stream.concat(columns.stream(), Stream.of(new Field(name, type)))
                        .toList(),
                engine,
                shardingKey,
                keys,
                settings);
    }

    public TableSchema partitionBy(String... key) {
        return withKey("PARTITION BY", key);
    }

    public TableSchema orderBy(String... key) {
        return withKey("ORDER BY", key);
    }

    /** Sets the prefix of the sorting key that is indexed. Without this, all of it is. */
    public TableSchema primaryKey(String... key) {
        return withKey("PRIMARY KEY", key);
    }

    public TableSchema sampleBy(String key) {
        return withKey("SAMPLE BY", key);
    }

    /** Sets a table setting, such as {@code index_granularity}. */
    public TableSchema setting(String name, Object value) {
        Map<String, String> changed = new LinkedHashMap<>(settings);
        changed.put(name, value.toString());
        return new TableSchema(columns, engine, shardingKey, keys, changed);
    }

    /** Returns what follows the table's name in CREATE TABLE. */
    String toSql() {
        StringJoiner sql = new StringJoiner(" ");
        sql.add(columns.stream()
                .map(column -> Quoting.backquoted(column.name()) + " " + column.type())
                .collect(Collectors.joining(", ", "(", ")")));
        sql.add("ENGINE = " + engine
                + shardingKey.map(key -> ", " + keyElement(key)).orElse("") + ")");
        keys.forEach((clause, key) ->
                sql.add(clause).add(key.stream().map(this::keyElement).collect(Collectors.joining(", ", "(", ")"))));
        if (!settings.isEmpty()) {
            sql.add(settings.entrySet().stream()
                    .map(setting -> Quoting.backquoted(setting.getKey()) + " = " + Quoting.string(setting.getValue()))
                    .collect(Collectors.joining(", ", "SETTINGS ", "")));
        }
        return sql.toString();
    }

    /** The engine's text is left open, for the sharding key to follow once the columns are known. */
    private static TableSchema of(String name, Optional<String> shardingKey, String... arguments) {
        String opened =
                name + "(" + Arrays.stream(arguments).map(Quoting::string).collect(Collectors.joining(", "));
        return new TableSchema(List.of(), opened, shardingKey, new LinkedHashMap<>(), new LinkedHashMap<>());
    }

    private TableSchema withKey(String clause, String... key) {
        Map<String, List<String>> changed = new LinkedHashMap<>(keys);
        changed.put(clause, List.of(key));
        return new TableSchema(columns, engine, shardingKey, changed, settings);
    }

    /** Parsing the text on its own keeps it from being anything but one expression. */
    private String keyElement(String text) {
        return Field.indexOf(columns, text) >= 0
                ? Quoting.backquoted(text)
                : SqlPrinter.print(SqlParser.DEFAULT.expression(text));
    }
}
