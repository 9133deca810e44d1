package dev.pando.core.table;

import dev.pando.core.internal.text.Quoting;

/** A table's full name. Both halves are case-sensitive and may hold any character. */
public record TableName(String database, String table) {
    /** Returns the name as SQL, quoted so that it stays a name whatever it holds. */
    public String toSql() {
        return Quoting.backquoted(database) + "." + Quoting.backquoted(table);
    }

    @Override
    public String toString() {
        return Quoting.identifier(database) + "." + Quoting.identifier(table);
    }
}
