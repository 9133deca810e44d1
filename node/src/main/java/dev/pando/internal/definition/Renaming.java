package dev.pando.internal.definition;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.definition.CheckConstraint;
import dev.pando.core.internal.definition.ColumnAssignment;
import dev.pando.core.internal.definition.IndexDefinition;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.definition.TtlRule;
import dev.pando.query.internal.parser.SqlParser;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.SqlPrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Follows a column's new name through stored expressions. */
final class Renaming {
    private Renaming() {}

    /** Renames a column, and its uses everywhere but in the keys and the engine's arguments. */
    static TableDefinition apply(TableDefinition table, String from, String to) {
        UnaryOperator<String> inSql = sql -> apply(sql, from, to);
        UnaryOperator<String> asName = name -> name.equals(from) ? to : name;
        return table.toBuilder()
                .columns(table.columns().stream()
                        .map(column -> column.withName(asName.apply(column.name()))
                                .withExpression(
                                        column.kind(), column.expression().map(inSql))
                                .withTtl(column.ttl().map(inSql)))
                        .toList())
                .indexes(table.indexes().stream()
                        .map(index -> new IndexDefinition(
                                index.id(),
                                index.name(),
                                index.elements().stream().map(inSql).toList(),
                                index.type(),
                                index.granularity()))
                        .toList())
                .constraints(table.constraints().stream()
                        .map(constraint -> new CheckConstraint(constraint.name(), inSql.apply(constraint.condition())))
                        .toList())
                .ttl(table.ttl().stream()
                        .map(rule -> new TtlRule(
                                inSql.apply(rule.expiry()),
                                rule.condition().map(inSql),
                                rule.groupBy(),
                                rule.assignments().stream()
                                        .map(assignment -> new ColumnAssignment(
                                                asName.apply(assignment.column()), inSql.apply(assignment.value())))
                                        .toList()))
                        .toList())
                .build();
    }

    private static String apply(String sql, String from, String to) {
        return SqlPrinter.print(apply(SqlParser.DEFAULT.expression(sql), from, to));
    }

    static ExpressionNode apply(ExpressionNode node, String from, String to) {
        if (node instanceof ExpressionNode.LambdaNode lambda
                && lambda.parameters().contains(from)) {
            return node;
        }
        if (node instanceof ExpressionNode.LambdaNode lambda
                && lambda.parameters().contains(to)
                && !node.mapChildren(child -> apply(child, from, to)).equals(node)) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "The new name %s would be taken for the parameter in %s".formatted(to, SqlPrinter.print(node)));
        }
        if (node instanceof ExpressionNode.Identifier identifier) {
            if (identifier.name().equals(from)) {
                return ExpressionNode.Identifier.of(to);
            }
            // The parts after the first may name an element of a tuple.
            List<String> parts = new ArrayList<>(identifier.parts());
            parts.set(0, parts.get(0).equals(from) ? to : parts.get(0));
            return new ExpressionNode.Identifier(parts);
        }
        return node.mapChildren(child -> apply(child, from, to));
    }
}
