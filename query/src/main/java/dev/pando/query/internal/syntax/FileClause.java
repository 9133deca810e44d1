package dev.pando.query.internal.syntax;

import org.jspecify.annotations.Nullable;

/**
 * {@code FROM INFILE 'path'} or {@code INTO OUTFILE 'path'}, with what may follow it.
 *
 * @param compression the method, or {@link #AUTOMATIC} to go by the file's extension
 */
public record FileClause(
        String path,
        IfExists ifExists,
        String compression,
        @Nullable Long level) {
    public static final String AUTOMATIC = "auto";

    /** What writing does to a file that is there. */
    public enum IfExists {
        FAIL,
        APPEND,
        TRUNCATE
    }
}
