package dev.pando.testkit.lab;

import dev.pando.Pando;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.Field;
import dev.pando.query.internal.parser.SqlParser;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The file of a lab, and the table that its schema makes in the database {@code default}, which candidates copy.
 *
 * @param structure the columns that the file must have
 */
record DataFile(Path path, String format, String table, List<Field> structure) {
    static DataFile of(Pando db, Path path, String format, Optional<String> schema) {
        if (schema.isEmpty()) {
            db.execute(
                    "CREATE TABLE data ENGINE = MergeTree ORDER BY tuple() AS SELECT * FROM file(?, ?) WHERE 0",
                    path.toString(),
                    format);
        } else if (schema.get().matches("(?is)\\s*(--[^\n]*\n\\s*)*CREATE\\s.*")) {
            db.execute(schema.get());
        } else {
            // Parsing the text on its own keeps it from being anything but columns.
            var unused = SqlParser.DEFAULT.columns(schema.get());
            db.execute("CREATE TABLE data (" + schema.get() + "\n) ENGINE = MergeTree ORDER BY tuple()");
        }
        List<List<@Nullable Object>> tables = db.query(
                        "SELECT name FROM system.tables WHERE database = 'default' AND match(engine, '^[A-Za-z]*MergeTree$')")
                .toList();
        if (tables.size() != 1) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS, "The schema must create one MergeTree table, without naming a database");
        }
        String table = String.valueOf(tables.get(0).get(0));
        return new DataFile(path, format, table, db.table(table).columns());
    }

    String quotedTable() {
        return Quoting.backquoted(table);
    }

    void load(Pando session, long mostRows) {
        session.execute(
                "INSERT INTO " + quotedTable() + " SELECT * FROM file(?, ?, ?) LIMIT ?",
                path.toString(),
                format,
                structure.stream()
                        .map(field -> Quoting.backquoted(field.name()) + " " + field.type())
                        .collect(Collectors.joining(", ")),
                mostRows);
    }

    /** Returns a query whose answer depends on every value, and not on the order of the rows. */
    String digestQuery() {
        return structure.stream()
                .map(field -> "ifNull(toString(%s), '\\0')".formatted(Quoting.backquoted(field.name())))
                .collect(Collectors.joining(", ", "SELECT count(), sum(cityHash64(", ")) FROM " + quotedTable()));
    }
}
