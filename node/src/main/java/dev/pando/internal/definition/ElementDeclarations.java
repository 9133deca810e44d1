package dev.pando.internal.definition;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.definition.Algorithm;
import dev.pando.core.internal.definition.CheckConstraint;
import dev.pando.core.internal.definition.ColumnAssignment;
import dev.pando.core.internal.definition.ColumnExpressions;
import dev.pando.core.internal.definition.IndexDefinition;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.definition.TtlRule;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.internal.text.Quoting;
import dev.pando.query.internal.parser.SqlParser;
import dev.pando.query.internal.syntax.Assignment;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.NamedCall;
import dev.pando.query.internal.syntax.SqlPrinter;
import dev.pando.query.internal.syntax.StorageClause;
import dev.pando.query.internal.syntax.TableElements;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Between the syntax of skip indexes, constraints, codecs and TTL rules, and their definitions. */
final class ElementDeclarations {
    private ElementDeclarations() {}

    static IndexDefinition index(int id, TableElements.IndexDeclaration index) {
        return new IndexDefinition(
                id,
                index.name(),
                StorageClauses.elements(index.expression()),
                algorithm(index.type()),
                index.granularity());
    }

    static TableElements.IndexDeclaration declaration(IndexDefinition index) {
        return new TableElements.IndexDeclaration(
                index.name(), StorageClauses.key(index.elements()), declaration(index.type()), index.granularity());
    }

    static CheckConstraint constraint(TableElements.ConstraintDeclaration constraint) {
        return new CheckConstraint(constraint.name(), SqlPrinter.print(constraint.condition()));
    }

    static TableElements.ConstraintDeclaration declaration(CheckConstraint constraint) {
        return new TableElements.ConstraintDeclaration(constraint.name(), parse(constraint.condition()));
    }

    static Algorithm algorithm(NamedCall call) {
        return new Algorithm(
                call.name(), call.arguments().stream().map(SqlPrinter::print).toList());
    }

    static NamedCall declaration(Algorithm algorithm) {
        return new NamedCall(
                algorithm.name(),
                algorithm.arguments().stream().map(ElementDeclarations::parse).toList());
    }

    static TtlRule ttl(StorageClause.TtlClause rule) {
        return new TtlRule(
                SqlPrinter.print(rule.expiry()),
                Optional.ofNullable(rule.where()).map(SqlPrinter::print),
                rule.groupBy().stream().map(SqlPrinter::print).toList(),
                rule.assignments().stream()
                        .map(assignment ->
                                new ColumnAssignment(assignment.column(), SqlPrinter.print(assignment.value())))
                        .toList());
    }

    static StorageClause.TtlClause declaration(TtlRule rule) {
        return new StorageClause.TtlClause(
                parse(rule.expiry()),
                rule.condition().map(ElementDeclarations::parse).orElse(null),
                rule.groupBy().stream().map(ElementDeclarations::parse).toList(),
                rule.assignments().stream()
                        .map(assignment -> new Assignment(assignment.column(), parse(assignment.value())))
                        .toList());
    }

    /** Fails unless the names of the indexes differ, and the constraints have different names and are conditions. */
    static void check(TableDefinition table, ExpressionCompiler compiler) {
        requireDistinct(
                "index", table.indexes().stream().map(IndexDefinition::name).toList());
        requireDistinct(
                "constraint",
                table.constraints().stream().map(CheckConstraint::name).toList());
        ColumnExpressions expressions = new ColumnExpressions(table, compiler);
        for (CheckConstraint constraint : table.constraints()) {
            try {
                var unused = compiler.filter(expressions.compile(constraint.condition()), table.storedFields());
            } catch (PandoException e) {
                throw e.withContext("Constraint " + Quoting.identifier(constraint.name()));
            }
        }
    }

    private static void requireDistinct(String kind, List<String> names) {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!seen.add(name)) {
                throw new PandoException(
                        ErrorCode.ILLEGAL_COLUMN,
                        "The table already has the %s %s".formatted(kind, Quoting.identifier(name)));
            }
        }
    }

    private static ExpressionNode parse(String sql) {
        return SqlParser.DEFAULT.expression(sql);
    }
}
