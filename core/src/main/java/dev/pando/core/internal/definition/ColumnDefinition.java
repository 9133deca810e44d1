package dev.pando.core.internal.definition;

import dev.pando.core.type.DataType;
import dev.pando.core.type.Field;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * One column of a table.
 *
 * @param id stays with the column through renames and is never used again, so parts name columns by it
 * @param expression the SQL that {@code kind} applies; absent exactly when the kind is {@link Kind#PLAIN}
 * @param codecs applied in order when the column is written; with none, the layout chooses
 * @param ttl the SQL of the time at which a value goes back to the default
 */
public record ColumnDefinition(
        int id,
        String name,
        DataType type,
        Kind kind,
        Optional<String> expression,
        String comment,
        List<Algorithm> codecs,
        Optional<String> ttl) {
    /** Where a column's values come from. */
    public enum Kind {
        /** Given by the insert, or else the type's default. */
        PLAIN,
        /** Given by the insert, or else computed. */
        DEFAULT,
        /** Computed on insert and stored, and left out of {@code *}. */
        MATERIALIZED,
        /** Computed on reading, and left out of {@code *}. */
        ALIAS
    }

    public ColumnDefinition {
        codecs = List.copyOf(codecs);
        if (expression.isEmpty() != (kind == Kind.PLAIN)) {
            throw new IllegalArgumentException(
                    "Column %s is %s, with the expression %s".formatted(name, kind, expression));
        }
    }

    public static ColumnDefinition plain(int id, Field field) {
        return new ColumnDefinition(
                id, field.name(), field.type(), Kind.PLAIN, Optional.empty(), "", List.of(), Optional.empty());
    }

    /** Returns plain columns, numbered from 0. */
    public static List<ColumnDefinition> plain(List<Field> fields) {
        return IntStream.range(0, fields.size())
                .mapToObj(id -> plain(id, fields.get(id)))
                .toList();
    }

    public Field field() {
        return new Field(name, type);
    }

    public boolean isStored() {
        return kind != Kind.ALIAS;
    }

    /** Returns whether {@code SELECT *} shows the column and INSERT may give it. */
    public boolean isOrdinary() {
        return kind == Kind.PLAIN || kind == Kind.DEFAULT;
    }

    public ColumnDefinition withName(String newName) {
        return new ColumnDefinition(id, newName, type, kind, expression, comment, codecs, ttl);
    }

    public ColumnDefinition withType(DataType newType) {
        return new ColumnDefinition(id, name, newType, kind, expression, comment, codecs, ttl);
    }

    public ColumnDefinition withExpression(Kind newKind, Optional<String> newExpression) {
        return new ColumnDefinition(id, name, type, newKind, newExpression, comment, codecs, ttl);
    }

    public ColumnDefinition withComment(String newComment) {
        return new ColumnDefinition(id, name, type, kind, expression, newComment, codecs, ttl);
    }

    public ColumnDefinition withCodecs(List<Algorithm> newCodecs) {
        return new ColumnDefinition(id, name, type, kind, expression, comment, newCodecs, ttl);
    }

    public ColumnDefinition withTtl(Optional<String> newTtl) {
        return new ColumnDefinition(id, name, type, kind, expression, comment, codecs, newTtl);
    }
}
