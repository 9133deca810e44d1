package dev.pando.examples;

import dev.pando.Pando;
import dev.pando.Rows;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;

/** Stores a table in {@link RowLayout}, which {@code META-INF/services} names, and then converts it to the default layout. */
public final class CustomLayout {
    private CustomLayout() {}

    public static void main(String[] arguments) throws IOException {
        TemporaryDirectory.use(directory -> run(directory, System.out));
    }

    static void run(Path directory, PrintStream out) {
        try (Pando db = Pando.open(directory)) {
            db.runScript("""
                    CREATE TABLE orders (id UInt64, state String) ENGINE = MergeTree ORDER BY id
                    SETTINGS part_layout = 'rows';
                    INSERT INTO orders SELECT number, if(number % 10 = 0, 'open', 'paid') FROM numbers(100000)""");
            describe(db, out);

            db.runScript("ALTER TABLE orders MODIFY SETTING part_layout = 'columnar'; OPTIMIZE TABLE orders FINAL");
            describe(db, out);
        }
    }

    private static void describe(Pando db, PrintStream out) {
        try (Rows rows = db.query("""
                    SELECT part_layout, bytes_on_disk, (SELECT count() FROM orders WHERE state = 'open')
                    FROM system.parts WHERE table = 'orders' AND active""")) {
            while (rows.next()) {
                out.println(rows.getString(0) + ": " + rows.getLong(1) + " bytes, " + rows.getLong(2) + " open orders");
            }
        }
    }
}
