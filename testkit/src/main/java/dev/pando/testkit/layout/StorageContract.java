package dev.pando.testkit.layout;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pando.Pando;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.testkit.Mode;
import dev.pando.testkit.TestCluster;
import dev.pando.testkit.TestNode;
import dev.pando.testkit.internal.sample.SampleColumns;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tests that layouts and codecs share. Each compares a table {@code t} with a Memory table {@code model} of the same rows. */
public abstract class StorageContract {
    private static final String EVERYTHING = "SELECT * FROM %s ORDER BY k";

    /** The columns that can be stored, by name. */
    private final Map<String, SampleColumns.Sample> samples = new LinkedHashMap<>();

    StorageContract() {}

    /** Returns what follows the table's other settings. */
    abstract String settings();

    /** Returns what follows each column's type. */
    abstract String columnSuffix();

    @Test
    public final void everyTypeComesBackAfterARestart(@TempDir Path directory) {
        String expected;
        try (Pando db = Pando.open(directory)) {
            fill(db, 300, 128);
            expected = text(db, EVERYTHING.formatted("model"));
        }
        try (Pando db = Pando.open(directory)) {
            assertEquals(expected, text(db, EVERYTHING.formatted("t")));
        }
    }

    @Test
    public final void rangesAreReadAlone(@TempDir Path directory) {
        try (Pando db = Pando.open(directory)) {
            fill(db, 50, 4);
            for (String range : List.of("k = 0", "k = 49", "k BETWEEN 3 AND 9", "k IN (5, 23, 41)", "k > 49")) {
                requireSame(db, "SELECT * FROM %s WHERE " + range + " ORDER BY k");
            }
            samples.forEach((name, sample) -> {
                if (sample.type().matches("U?Int[0-9]+|String")) {
                    String value = sample.type().equals("String") ? "'a'" : "1";
                    Stream.of(" = ", " < ", " >= ")
                            .forEach(comparison -> requireSame(
                                    db, "SELECT k FROM %s WHERE " + name + comparison + value + " ORDER BY k"));
                }
            });
        }
    }

    @Test
    public final void emptyAndHugeValuesComeBack(@TempDir Path directory) {
        try (Pando db = Pando.open(directory)) {
            List<String> columns = Stream.of("String", "Array(UInt32)")
                    .filter(type -> takes(db, type))
                    .toList();
            create(
                    db,
                    "k UInt64"
                            + IntStream.range(0, columns.size())
                                    .mapToObj(i -> ", c" + i + " " + columns.get(i) + "%1$s")
                                    .collect(Collectors.joining()),
                    2);
            for (String size : List.of("0", "if(number = 1, 700000, 0)")) {
                insert(
                        db,
                        "SELECT number"
                                + columns.stream()
                                        .map(type -> (type.equals("String") ? ", repeat('wide', %s)" : ", range(%s)")
                                                .formatted(size))
                                        .collect(Collectors.joining())
                                + " FROM numbers(5)");
            }
            db.execute("OPTIMIZE TABLE t FINAL");
            requireSame(db, "SELECT cityHash64(*) FROM %s ORDER BY 1");
        }
    }

    @Test
    public final void mergesMutationsAndAltersKeepTheRows(@TempDir Path directory) {
        try (Pando db = Pando.open(directory)) {
            fill(db, 30, 8);
            add(db, 30, 50);
            String first = samples.keySet().iterator().next();
            for (String change : List.of(
                    "ADD COLUMN added UInt64 DEFAULT k + 1",
                    "UPDATE added = 7 WHERE k % 2 = 0",
                    "RENAME COLUMN " + first + " TO renamed",
                    "DELETE WHERE k % 5 = 0")) {
                Stream.of("t", "model")
                        .forEach(table ->
                                db.execute("ALTER TABLE " + table + " " + change + " SETTINGS mutations_sync = 1"));
                requireSame(db, EVERYTHING);
            }
            db.execute("OPTIMIZE TABLE t FINAL");
            requireSame(db, EVERYTHING);
        }
    }

    @Test
    public final void equalRowsGiveEqualBytes(@TempDir Path directory) {
        try (Pando db = Pando.open(directory)) {
            fill(db, 200, 16);
            String checksum = "SELECT hash_of_all_files FROM system.parts WHERE table = 't'";
            String inOneInsert = text(db, checksum);
            db.execute("TRUNCATE TABLE t");
            for (int rest = 0; rest < 3; rest++) {
                db.execute("INSERT INTO t SELECT * FROM model WHERE k % 3 = ? SETTINGS max_threads = 1", rest);
            }
            db.execute("OPTIMIZE TABLE t FINAL");
            assertEquals(
                    inOneInsert,
                    text(db, checksum),
                    "A merge and an insert of the same rows must write the same bytes");
        }
    }

    @Test
    public final void damageIsAnErrorAndNeverAWrongAnswer(@TempDir Path directory) throws IOException {
        try (Pando db = Pando.open(directory)) {
            fill(db, 20, 8);
            String expected = text(db, EVERYTHING.formatted("model"));
            List<Path> files;
            try (Stream<Path> all = Files.list(Path.of(
                    text(db, "SELECT path FROM system.parts WHERE table = 't'").strip()))) {
                files = all.sorted().filter(file -> file.toFile().length() > 0).toList();
            }
            long total =
                    files.stream().mapToLong(file -> file.toFile().length()).sum();
            Random random = new Random(1);
            for (int round = 0; round < 24; round++) {
                long position = random.nextLong(total);
                int file = 0;
                for (; position >= Files.size(files.get(file)); file++) {
                    position -= Files.size(files.get(file));
                }
                byte[] bytes = Files.readAllBytes(files.get(file));
                bytes[(int) position] ^= 0x10;
                Files.write(files.get(file), bytes);
                requireNoWrongAnswer(db, expected, files.get(file));
                bytes[(int) position] ^= 0x10;
                Files.write(files.get(file), bytes);
            }
        }
    }

    @Test
    public final void acknowledgedRowsSurvivePowerCuts() {
        try (TestCluster cluster = TestCluster.builder()
                .shards(1)
                .replicas(1)
                .mode(Mode.SIMULATED)
                .seed(1)
                .start()) {
            TestNode node = cluster.node("s1r1");
            fill(node.pando(), 20, 8);
            String expected = text(node.pando(), EVERYTHING.formatted("model"));
            for (String statement : List.of("SELECT 1", "OPTIMIZE TABLE t FINAL")) {
                node.execute(statement);
                node.cutPower();
                node.start();
                assertEquals(expected, text(node.pando(), EVERYTHING.formatted("t")));
            }
        }
    }

    /** Creates both tables, with every column that can be stored, and gives them some rows. */
    final void fill(Pando db, int rows, int granuleRows) {
        SampleColumns.all().stream()
                .filter(sample -> takes(db, sample.type()))
                .forEach(sample -> samples.put("c" + samples.size(), sample));
        assertFalse(samples.isEmpty(), "No type takes" + columnSuffix());
        create(
                db,
                samples.entrySet().stream()
                        .map(column ->
                                ", " + column.getKey() + " " + column.getValue().type() + "%1$s")
                        .collect(Collectors.joining("", "k UInt64", "")),
                granuleRows);
        add(db, 0, rows);
    }

    final void add(Pando db, int from, int to) {
        insert(
                db,
                samples.values().stream()
                        .map(SampleColumns.Sample::value)
                        .collect(Collectors.joining(
                                ", ", "SELECT number AS k, ", " FROM numbers(" + from + ", " + (to - from) + ")")));
    }

    /** Takes a query with {@code %s} for the table. */
    final void requireSame(Pando db, String query) {
        assertEquals(text(db, query.replace("%s", "model")), text(db, query.replace("%s", "t")), query);
    }

    private void create(Pando db, String columns, int granuleRows) {
        db.execute("CREATE TABLE model (" + columns.formatted("") + ") ENGINE = Memory");
        db.execute("CREATE TABLE t (" + columns.formatted(columnSuffix())
                + ") ENGINE = MergeTree ORDER BY k SETTINGS index_granularity = " + granuleRows + settings());
    }

    private static void insert(Pando db, String query) {
        Stream.of("t", "model").forEach(table -> db.execute("INSERT INTO " + table + " " + query));
    }

    private boolean takes(Pando db, String type) {
        if (columnSuffix().isEmpty()) {
            return true;
        }
        try {
            db.execute("CREATE OR REPLACE TABLE probe (c " + type + columnSuffix()
                    + ") ENGINE = MergeTree ORDER BY tuple()");
            return true;
        } catch (PandoException e) {
            assertNotEquals(ErrorCode.UNKNOWN_CODEC, e.code(), e.getMessage());
            return false;
        }
    }

    private static void requireNoWrongAnswer(Pando db, String expected, Path damaged) {
        // Opening the table again drops what it has kept of the files.
        db.execute("DETACH TABLE t");
        db.execute("ATTACH TABLE t");
        try {
            assertEquals(
                    expected,
                    text(db, EVERYTHING.formatted("t")),
                    "A changed byte of " + damaged + " must not change the answer");
        } catch (PandoException e) {
            assertTrue(
                    e.reason().contains(damaged.getFileName().toString()),
                    "The error must name " + damaged + ": " + e.getMessage());
        }
    }

    private static String text(Pando db, String query) {
        ByteArrayOutputStream rows = new ByteArrayOutputStream();
        try {
            db.prepare(query).writeTo(rows, "TabSeparated");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return rows.toString(ISO_8859_1);
    }
}
