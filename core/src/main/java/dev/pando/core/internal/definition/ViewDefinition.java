package dev.pando.core.internal.definition;

import dev.pando.core.table.TableName;
import java.util.Optional;

/**
 * The query of a view.
 *
 * @param query canonical SQL
 * @param database where the tables that the query names without one are
 * @param source for a materialized view, the table whose inserts it runs over
 * @param target where a materialized view's rows go, unless it stores them itself
 */
public record ViewDefinition(String query, String database, Optional<TableName> source, Optional<TableName> target) {}
