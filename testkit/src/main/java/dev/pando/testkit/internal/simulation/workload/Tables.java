package dev.pando.testkit.internal.simulation.workload;

import dev.pando.core.internal.text.Quoting;
import dev.pando.testkit.internal.simulation.model.Moments;
import dev.pando.testkit.internal.simulation.model.Row;
import dev.pando.testkit.simulation.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntSupplier;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The tables of one run, and their histories. */
final class Tables {
    static final String EVENTS = "events";
    static final String COPIES = "copies";
    static final String DISTRIBUTED = "all_events";
    static final int PARTITIONS = 4;
    static final String KEYS = "PARTITION BY bucket ORDER BY id";

    private static final String COLUMNS = "(id UInt64, bucket UInt8, payload String, version UInt32)";
    private static final int MOST_ROWS = 6;

    final Moments moments = new Moments();
    final Scheme scheme;
    final boolean hasView;
    final int shards;
    final int replicas;
    final List<Group> groups = new ArrayList<>();

    private final String settings;

    Tables(Scheme scheme, String layout, RandomGenerator random) {
        this.scheme = scheme;
        this.hasView = random.nextInt(5) == 0;
        this.shards = scheme.isDistributed ? 1 + random.nextInt(2) : 1;
        this.replicas = scheme == Scheme.PLAIN ? 1 : shards == 2 ? 2 : 2 + random.nextInt(2);
        this.settings = "part_layout = %s, index_granularity = %d, "
                        .formatted(Quoting.string(layout), random.nextInt(4) == 0 ? 8 : 8192)
                + (scheme.isReplicated
                        ? "max_replicated_logs_to_keep = " + (random.nextBoolean() ? 2 + random.nextInt(10) : 1000)
                        : "non_replicated_deduplication_window = 1000");
        for (int shard = 0; shard < shards; shard++) {
            List<String> nodes = new ArrayList<>();
            for (int replica = 1; replica <= replicas; replica++) {
                nodes.add("s%dr%d".formatted(shard + 1, replica));
            }
            for (List<String> together : scheme.isReplicated
                    ? List.of(nodes)
                    : nodes.stream().map(List::of).toList()) {
                groups.add(Group.of(moments, shard, together));
            }
        }
    }

    /** Returns the statements that give a node its tables. They may be repeated. */
    List<String> definitions() {
        List<String> statements = new ArrayList<>();
        for (String table : stored()) {
            String engine = scheme.isReplicated
                    ? "ReplicatedMergeTree('/{shard}/%s', '{replica}')".formatted(table)
                    : "MergeTree";
            statements.add("CREATE TABLE IF NOT EXISTS %s %s ENGINE = %s %s SETTINGS %s"
                    .formatted(table, COLUMNS, engine, KEYS, settings));
        }
        if (hasView) {
            statements.add(
                    "CREATE MATERIALIZED VIEW IF NOT EXISTS feed TO copies AS SELECT id, bucket, payload, version FROM events");
        }
        if (scheme.isDistributed) {
            statements.add("CREATE TABLE IF NOT EXISTS %s %s ENGINE = Distributed(%s, default, events, id)"
                    .formatted(DISTRIBUTED, COLUMNS, cluster()));
        }
        return statements;
    }

    String cluster() {
        return scheme.isReplicated ? "physical_consistency_cluster" : "logical_consistency_cluster";
    }

    /** Returns the tables that hold rows. */
    List<String> stored() {
        return hasView ? List.of(EVENTS, COPIES) : List.of(EVENTS);
    }

    Group groupOf(String node) {
        return groups.stream()
                .filter(group -> group.nodes().contains(node))
                .findFirst()
                .orElseThrow();
    }

    int shardOf(long id) {
        return (int) (id % shards);
    }

    /** Returns rows whose ids come from the step's number, so that they stay the same when other steps are left out. */
    static List<Row> newRows(Step step, IntSupplier shard, IntSupplier partition) {
        return IntStream.rangeClosed(0, step.random().nextInt(MOST_ROWS))
                .mapToObj(index -> new Row(step.number() * 100L + index * 10L + shard.getAsInt(), partition.getAsInt()))
                .toList();
    }

    static String insert(String table, List<Row> rows, String settings) {
        return rows.stream()
                .map(row -> "(%d, %d, '%s')".formatted(row.id(), row.partition(), row.payload()))
                .collect(Collectors.joining(
                        ", ",
                        "INSERT INTO %s (id, bucket, payload) SETTINGS %s VALUES ".formatted(table, settings),
                        ""));
    }

    @Override
    public String toString() {
        return "%s %dx%d".formatted(scheme.name().toLowerCase(Locale.ROOT), shards, replicas);
    }
}
