package dev.pando;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs random inserts, merges, mutations and ALTERs on a table and on a list of rows, and compares the two. */
class ModelPropertyTest extends OpenNode {
    private final List<Map<String, Long>> model = new ArrayList<>();
    private final List<String> values = new ArrayList<>(List.of("a", "b"));
    private final Map<String, Long> defaults = new HashMap<>();
    private final Map<String, String> types = new HashMap<>();
    private Random random;
    private long nextId;
    private int nextName;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void theTableAgreesWithAListOfRows(int seed) {
        random = new Random(seed);
        db.execute("SET mutations_sync = 1");
        db.execute(
                "CREATE TABLE t (p UInt8, k UInt8, id UInt32, a Int32, b Int32) PARTITION BY p ORDER BY k SETTINGS index_granularity = 3");
        for (int step = 0; step < 70; step++) {
            String done = step();
            List<String> columns =
                    Stream.concat(Stream.of("p", "k", "id"), values.stream()).toList();
            assertThat(rows("SELECT %s FROM t ORDER BY id".formatted(String.join(", ", columns))))
                    .as("step %d, %s", step, done)
                    .isEqualTo(model.stream()
                            .map(row -> columns.stream()
                                    .map(column -> row.get(column).toString())
                                    .collect(Collectors.joining(" ")))
                            .toList());
        }
    }

    private String step() {
        String column = values.get(random.nextInt(values.size()));
        long key = random.nextInt(10);
        return switch (random.nextInt(14)) {
            case 0 -> run("OPTIMIZE TABLE t" + (random.nextBoolean() ? " FINAL" : ""), () -> {});
            case 1 ->
                run(
                        "ALTER TABLE t UPDATE %s = id + k WHERE k >= %d".formatted(column, key),
                        () -> model.stream()
                                .filter(row -> row.get("k") >= key)
                                .forEach(row -> row.put(column, row.get("id") + row.get("k"))));
            case 2 ->
                run(
                        "DELETE FROM t WHERE k = %d OR toInt64(%s) %% 11 = 3".formatted(key, column),
                        () -> model.removeIf(row -> row.get("k") == key || row.get(column) % 11 == 3));
            case 3 ->
                run("ALTER TABLE t DROP PARTITION " + key % 3, () -> model.removeIf(row -> row.get("p") == key % 3));
            case 4 -> addColumn(key);
            case 5 ->
                values.size() == 1 ? insert() : run("ALTER TABLE t DROP COLUMN " + column, () -> values.remove(column));
            case 6 -> renameColumn(column, "c" + nextName++);
            case 7 -> {
                String type = List.of("Int32", "Int64", "String", "UInt16").get(random.nextInt(4));
                yield run("ALTER TABLE t MODIFY COLUMN %s %s".formatted(column, type), () -> types.put(column, type));
            }
            case 8 -> {
                String sql = "ALTER TABLE t CLEAR COLUMN %s IN PARTITION %d".formatted(column, key % 3);
                // The default of a String is no number, and would refuse the next change of type.
                yield "String".equals(types.get(column))
                        ? insert()
                        : run(
                                sql,
                                () -> model.stream()
                                        .filter(row -> row.get("p") == key % 3)
                                        .forEach(row -> row.put(column, defaults.getOrDefault(column, 0L))));
            }
            case 9 -> {
                reopen();
                yield run("SET mutations_sync = 1", () -> {});
            }
            default -> insert();
        };
    }

    private String insert() {
        StringJoiner tuples = new StringJoiner(", ");
        for (int count = 1 + random.nextInt(12); count > 0; count--) {
            Map<String, Long> row = new LinkedHashMap<>();
            row.put("p", (long) random.nextInt(3));
            row.put("k", (long) random.nextInt(10));
            row.put("id", nextId++);
            values.forEach(column -> row.put(column, (long) random.nextInt(1000)));
            model.add(row);
            tuples.add(
                    row.values().stream().map(value -> "'" + value + "'").collect(Collectors.joining(", ", "(", ")")));
        }
        return run("INSERT INTO t (p, k, id, %s) VALUES %s".formatted(String.join(", ", values), tuples), () -> {});
    }

    /** Reuses old names, so that a dropped column's values would show if they came back. */
    private String addColumn(long value) {
        String name = Stream.of("a", "b", "c" + nextName++)
                .filter(candidate -> !values.contains(candidate))
                .findFirst()
                .orElseThrow();
        return run("ALTER TABLE t ADD COLUMN %s Int32 DEFAULT %d".formatted(name, value), () -> {
            values.add(name);
            defaults.put(name, value);
            types.remove(name);
            model.forEach(row -> row.put(name, value));
        });
    }

    private String renameColumn(String from, String to) {
        return run("ALTER TABLE t RENAME COLUMN %s TO %s".formatted(from, to), () -> {
            values.set(values.indexOf(from), to);
            defaults.put(to, defaults.getOrDefault(from, 0L));
            types.put(to, types.get(from));
            model.forEach(row -> row.put(to, row.remove(from)));
        });
    }

    private String run(String sql, Runnable onModel) {
        db.execute(sql);
        onModel.run();
        return sql;
    }
}
