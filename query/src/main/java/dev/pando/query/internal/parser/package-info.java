/**
 * From SQL text to the syntax tree; {@code SqlParser} is the way in.
 *
 * <p>The text is UTF-8 bytes, and tokens are cut only when the grammar asks for one, so the data of an INSERT is never
 * read. The grammar chooses by looking ahead and never backtracks. No word is reserved everywhere: as in ClickHouse, a
 * column may be called {@code table} or {@code from}. Whatever the input, the outcome is a {@code PandoException} or a
 * tree that is shallow enough to recurse over.
 *
 * <p>{@code SqlParser} is immutable and any thread may use it. The other classes live for one call.
 */
@NullMarked
package dev.pando.query.internal.parser;

import org.jspecify.annotations.NullMarked;
