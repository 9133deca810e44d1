package dev.pando.examples;

import dev.pando.Pando;
import dev.pando.Rows;
import dev.pando.TableSchema;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.table.Part;
import dev.pando.core.table.Table;
import dev.pando.core.type.Types;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;

/** One node in an application, used with SQL and without. */
public final class Embedding {
    private Embedding() {}

    public static void main(String[] arguments) throws IOException {
        TemporaryDirectory.use(directory -> run(directory, System.out));
    }

    static void run(Path directory, PrintStream out) {
        try (Pando db = Pando.open(directory)) {
            withSql(db, out);
            withoutSql(db, out);
        }
    }

    private static void withSql(Pando db, PrintStream out) {
        db.execute("CREATE TABLE hits (at DateTime, counter UInt32) ENGINE = MergeTree ORDER BY (counter, at)");
        db.execute("INSERT INTO hits VALUES (?, ?), (?, ?)", Instant.now(), 7, Instant.now(), 7);
        try (Rows rows = db.query("SELECT counter, count() AS hits FROM hits GROUP BY counter")) {
            while (rows.next()) {
                out.println("counter " + rows.getLong("counter") + " has " + rows.getLong("hits") + " hits");
            }
        }
    }

    private static void withoutSql(Pando db, PrintStream out) {
        Table readings = db.createTable(
                "readings",
                TableSchema.mergeTree()
                        .column("day", Types.DATE)
                        .column("celsius", Types.FLOAT64)
                        .partitionBy("toYYYYMM(day)")
                        .orderBy("day"));
        readings.write(Block.builder(readings.columns())
                .addRow(LocalDate.of(2025, 1, 31), -3.5)
                .addRow(LocalDate.of(2025, 2, 1), 1.5)
                .build());
        for (Part part : readings.parts()) {
            out.println("part " + part.name() + " has " + part.rows() + " row");
        }
        try (BlockStream blocks = readings.scan(List.of("celsius"))) {
            for (Block block = blocks.next(); block != null; block = blocks.next()) {
                out.println("scanned " + block.row(0));
            }
        }
    }
}
