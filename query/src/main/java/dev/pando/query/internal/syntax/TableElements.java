package dev.pando.query.internal.syntax;

import java.util.List;

/** What stands in the parentheses of a CREATE TABLE. */
public record TableElements(
        List<ColumnDeclaration> columns, List<IndexDeclaration> indexes, List<ConstraintDeclaration> constraints) {
    /** No parentheses at all. */
    public static final TableElements NONE = new TableElements(List.of(), List.of(), List.of());

    public TableElements {
        columns = List.copyOf(columns);
        indexes = List.copyOf(indexes);
        constraints = List.copyOf(constraints);
    }

    /** {@code INDEX name expression TYPE type GRANULARITY granularity}; the granularity is 1 unless written. */
    public record IndexDeclaration(String name, ExpressionNode expression, NamedCall type, int granularity) {}

    /** {@code CONSTRAINT name CHECK condition}. */
    public record ConstraintDeclaration(String name, ExpressionNode condition) {}
}
