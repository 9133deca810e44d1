package dev.pando.layout;

import dev.pando.core.type.DataType;

/**
 * A column as a part knows it.
 *
 * @param id the id that the column keeps through renames
 * @param type a plain type
 */
public record StoredColumn(int id, DataType type) {}
