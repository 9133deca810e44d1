package dev.pando.query.internal.analyzer;

import dev.pando.core.internal.expression.Expression;

/** A column of a result. */
record NamedExpression(String name, Expression expression) {}
