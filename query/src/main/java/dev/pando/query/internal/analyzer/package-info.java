/**
 * Analysis: from syntax to typed expressions and logical plans, by ClickHouse's rules for names.
 *
 * <p>Every mistake that a query's text can show is reported here, before a row of its tables is read. The work is
 * bounded however aliases, WITH clauses and views refer to each other. One thread analyzes a statement.
 */
@NullMarked
package dev.pando.query.internal.analyzer;

import org.jspecify.annotations.NullMarked;
