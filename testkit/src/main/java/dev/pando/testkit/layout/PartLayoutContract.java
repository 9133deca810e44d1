package dev.pando.testkit.layout;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.pando.Pando;
import dev.pando.core.internal.text.Quoting;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What makes a layout correct. Extend it in a test class:
 *
 * <pre>{@code
 * class RowLayoutTest extends PartLayoutContract {
 *     protected String layout() {
 *         return "rows";
 *     }
 * }
 * }</pre>
 */
public abstract class PartLayoutContract extends StorageContract {
    protected PartLayoutContract() {}

    /** Returns the value of {@code part_layout}. */
    protected abstract String layout();

    @Override
    final String settings() {
        return ", part_layout = " + Quoting.string(layout());
    }

    @Override
    final String columnSuffix() {
        return "";
    }

    @Test
    public final void aTableIsConvertedToItAndFromIt(@TempDir Path directory) {
        try (Pando db = Pando.open(directory)) {
            fill(db, 40, 8);
            for (String next : List.of("columnar", layout())) {
                db.execute("ALTER TABLE t MODIFY SETTING part_layout = ?", next);
                add(db, 40, 45);
                requireSame(db, "SELECT * FROM %s ORDER BY k");
                db.execute("OPTIMIZE TABLE t FINAL");
                assertEquals(
                        List.of(List.of(next)),
                        db.query("SELECT part_layout FROM system.parts WHERE table = 't'")
                                .toList());
                requireSame(db, "SELECT * FROM %s ORDER BY k");
            }
        }
    }
}
