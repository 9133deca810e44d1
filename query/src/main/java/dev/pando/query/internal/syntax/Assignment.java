package dev.pando.query.internal.syntax;

/** {@code column = value}, in an UPDATE or a TTL's SET. */
public record Assignment(String column, ExpressionNode value) {}
