package dev.pando.query.internal.syntax;

import org.jspecify.annotations.Nullable;

/**
 * {@code name = value} in a SET or a SETTINGS clause.
 *
 * @param value a literal, or a parameter that was given no value; null for {@code name = DEFAULT}
 */
public record SettingNode(String name, @Nullable ExpressionNode value) {}
