/**
 * Running parsed statements. {@link dev.pando.internal.statement.StatementRunner} hands each to the class of its family;
 * none of them keeps state between statements, which is the session's job.
 */
@NullMarked
package dev.pando.internal.statement;

import org.jspecify.annotations.NullMarked;
