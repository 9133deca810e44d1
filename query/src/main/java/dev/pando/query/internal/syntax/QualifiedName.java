package dev.pando.query.internal.syntax;

import org.jspecify.annotations.Nullable;

/** The name of a table or view. Without a database it belongs to the session's current one. */
public record QualifiedName(@Nullable String database, String name) {
    /** Returns the database that was written, or else {@code current}. */
    public String databaseOr(String current) {
        return database == null ? current : database;
    }

    /** Returns this name with {@code current} as its database, unless it has one. */
    public QualifiedName qualify(String current) {
        return new QualifiedName(databaseOr(current), name);
    }
}
