package dev.pando.testkit.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.Pando;
import dev.pando.Rows;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.Field;
import dev.pando.core.type.FloatType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One candidate's table, in a database of its own, and what has been measured of it. */
final class Trial {
    private static final int WARM_UP_ROWS = 200_000;

    /** Sums of floats differ in their last digits with the order of the rows. */
    private static final MathContext COMPARED_DIGITS = new MathContext(6);

    private final Pando session;
    private final Candidate candidate;
    private final DataFile file;
    private final Map<String, List<LabReport.QueryCost>> runs = new LinkedHashMap<>();
    private double loadMillis;
    private double mergeMillis;

    Trial(Pando session, String database, Candidate candidate, DataFile file) {
        this.session = session;
        this.candidate = candidate;
        this.file = file;
        session.execute("CREATE DATABASE " + database);
        session.execute("USE " + database);
        try {
            create();
        } catch (PandoException e) {
            throw e.withContext("The candidate '%s'".formatted(name()));
        }
    }

    String name() {
        return candidate.name();
    }

    void warmUp() {
        file.load(session, WARM_UP_ROWS);
        session.execute("OPTIMIZE TABLE " + file.quotedTable() + " FINAL");
        session.execute("TRUNCATE TABLE " + file.quotedTable());
    }

    void load() {
        session.execute("SYSTEM STOP MERGES " + file.quotedTable());
        loadMillis = millis(() -> file.load(session, Long.MAX_VALUE));
        mergeMillis = millis(() -> {
            session.execute("SYSTEM START MERGES " + file.quotedTable());
            session.execute("OPTIMIZE TABLE " + file.quotedTable() + " FINAL");
        });
    }

    long rows() {
        return ofTable("total_rows");
    }

    /** Returns a summary of a query's rows that their order does not change. */
    String answer(String sql) {
        long count = 0;
        long digest = 0;
        try (Rows rows = session.query(sql)) {
            for (; rows.next(); count++) {
                digest += Hash128.of(IntStream.range(0, rows.columns().size())
                                .mapToObj(column -> comparable(rows, column))
                                .collect(Collectors.joining("\t"))
                                .getBytes(UTF_8))
                        .low();
            }
        }
        return "%d rows of digest %016x".formatted(count, digest);
    }

    void time(String name, String sql, boolean counts) {
        long before = ofTable("read_bytes");
        double millis = millis(() -> session.execute(sql));
        long bytes = ofTable("read_bytes") - before;
        if (counts) {
            List<LabReport.QueryCost> costs = runs.computeIfAbsent(name, first -> new ArrayList<>());
            costs.add(new LabReport.QueryCost(
                    name, millis, costs.isEmpty() ? granules(sql) : costs.get(0).granules(), bytes));
        }
    }

    LabReport.Result result() {
        Map<String, Long> columns = new LinkedHashMap<>();
        file.structure().forEach(field -> columns.put(field.name(), 0L));
        try (Rows sizes = session.query(
                "SELECT column, sum(column_bytes_on_disk) FROM system.parts_columns WHERE database = currentDatabase() GROUP BY column ORDER BY column")) {
            while (sizes.next()) {
                columns.put(String.valueOf(sizes.get(0)), sizes.getLong(1));
            }
        }
        columns.values().removeIf(bytes -> bytes == 0);
        return new LabReport.Result(
                name(),
                ofTable("total_bytes"),
                columns,
                loadMillis,
                mergeMillis,
                runs.values().stream()
                        .map(costs -> costs.stream()
                                .sorted(Comparator.comparingDouble(LabReport.QueryCost::millis))
                                .toList()
                                .get(costs.size() / 2))
                        .toList());
    }

    private void create() {
        List<@Nullable Object> template = session.query(
                        "SELECT splitByRegexp(' (PARTITION BY|PRIMARY KEY|ORDER BY) ', engine_full)[1], engine_full, partition_key, extract(engine_full, ' SETTINGS (.*)') FROM system.tables WHERE database = 'default'")
                .toList()
                .get(0);
        String settings = Stream.concat(Stream.of(String.valueOf(template.get(3))), candidate.settings().stream())
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining(", "));
        String storage = candidate
                .sortingKey()
                .map(key -> template.get(0) + " PARTITION BY (" + template.get(2) + ") ORDER BY (" + key + ")")
                .orElse(String.valueOf(template.get(1)).replaceFirst(" SETTINGS .*", ""));
        session.execute("CREATE TABLE %1$s AS default.%1$s ENGINE = %2$s%3$s"
                .formatted(file.quotedTable(), storage, settings.isEmpty() ? "" : " SETTINGS " + settings));
        candidate.commonCodec().ifPresent(codec -> {
            List<PandoException> refusals = new ArrayList<>();
            for (Field column : file.structure()) {
                try {
                    setCodec(column.name(), codec);
                } catch (PandoException unsuited) {
                    refusals.add(unsuited);
                }
            }
            if (refusals.size() == file.structure().size()) {
                throw refusals.get(0);
            }
        });
        candidate.ownCodecs().forEach(this::setCodec);
    }

    private void setCodec(String column, String codec) {
        session.execute("ALTER TABLE %s MODIFY COLUMN %s CODEC(%s)"
                .formatted(file.quotedTable(), Quoting.backquoted(column), codec));
    }

    private long granules(String sql) {
        try (Rows estimate = session.query("EXPLAIN ESTIMATE " + sql)) {
            long granules = 0;
            while (estimate.next()) {
                granules += estimate.getLong("marks");
            }
            return granules;
        }
    }

    private long ofTable(String column) {
        try (Rows row = session.query("SELECT " + column + " FROM system.tables WHERE database = currentDatabase()")) {
            return row.next() ? row.getLong(0) : 0;
        }
    }

    private static String comparable(Rows rows, int column) {
        return rows.columns().get(column).type().nonNull() instanceof FloatType
                        && !rows.isNull(column)
                        && Double.isFinite(rows.getDouble(column))
                ? BigDecimal.valueOf(rows.getDouble(column))
                        .round(COMPARED_DIGITS)
                        .stripTrailingZeros()
                        .toString()
                : String.valueOf(rows.getString(column));
    }

    private static double millis(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e6;
    }
}
