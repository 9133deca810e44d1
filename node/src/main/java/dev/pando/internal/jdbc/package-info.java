/**
 * JDBC over the Java API.
 *
 * <p>Any thread may use a connection. A statement and its result set belong to one thread at a time, but for {@code cancel}.
 * The abstract classes hold what JDBC demands and Pando lacks, or what only forwards.
 */
@NullMarked
package dev.pando.internal.jdbc;

import org.jspecify.annotations.NullMarked;
