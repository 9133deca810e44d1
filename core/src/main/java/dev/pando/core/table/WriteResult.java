package dev.pando.core.table;

/**
 * What a statement or a write did to the table that it names. Rows that materialized views made are not counted.
 *
 * @param writtenRows the rows that were stored, counted before the engine combines any
 * @param deduplicatedRows the rows that were left out, because their blocks repeat earlier ones
 */
public record WriteResult(long writtenRows, long deduplicatedRows) {}
