package dev.pando.query.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column in CREATE or ALTER.
 *
 * @param type wrapped in {@code Nullable} if the column was declared NULL; absent if the default is to give it, or if
 *     MODIFY COLUMN leaves it as it is
 */
public record ColumnDeclaration(
        String name,
        @Nullable TypeNode type,
        @Nullable ColumnDefault defaultValue,
        @Nullable String comment,
        List<NamedCall> codecs,
        @Nullable ExpressionNode ttl) {
    public ColumnDeclaration {
        codecs = List.copyOf(codecs);
    }

    /** {@code DEFAULT expression}, or MATERIALIZED or ALIAS. */
    public record ColumnDefault(Kind kind, ExpressionNode expression) {
        /** The keyword before the expression. */
        public enum Kind {
            DEFAULT,
            MATERIALIZED,
            ALIAS
        }
    }
}
