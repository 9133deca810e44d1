package dev.pando.query.internal.parser;

import dev.pando.query.internal.syntax.ExpressionNode;

/** An expression, and the offset just past its last byte in the array that it was read from. */
public record LocatedExpression(ExpressionNode expression, int end) {}
