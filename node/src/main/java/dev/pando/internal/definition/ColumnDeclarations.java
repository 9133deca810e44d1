package dev.pando.internal.definition;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Block;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.ColumnExpressions;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Field;
import dev.pando.core.type.IntervalType;
import dev.pando.core.type.NothingType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.TupleType;
import dev.pando.mergetree.internal.codec.Codecs;
import dev.pando.query.internal.analyzer.SqlExpressionCompiler;
import dev.pando.query.internal.analyzer.TypeResolver;
import dev.pando.query.internal.syntax.ColumnDeclaration;
import dev.pando.query.internal.syntax.SqlPrinter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Turns declared columns into definitions, and checks a table's columns as a whole. */
final class ColumnDeclarations {
    private ColumnDeclarations() {}

    /** Defines a table's columns. One without a type takes that of its expression, which may use any other. */
    static List<ColumnDefinition> defineAll(List<ColumnDeclaration> declarations, SqlExpressionCompiler compiler) {
        List<Field> known = new ArrayList<>();
        declarations.stream()
                .filter(column -> column.type() != null)
                .forEach(column -> known.add(new Field(column.name(), typeOf(column, List.of(), compiler))));
        List<ColumnDeclaration> untyped = new ArrayList<>(
                declarations.stream().filter(column -> column.type() == null).toList());
        while (!untyped.isEmpty()) {
            ColumnDeclaration next = untyped.stream()
                    .filter(column -> untyped.stream().noneMatch(other -> mentions(column, other.name())))
                    .findFirst()
                    .orElseThrow(() -> new PandoException(
                            ErrorCode.CYCLIC_ALIASES,
                            "The expression of column %s depends on itself"
                                    .formatted(untyped.get(0).name())));
            known.add(new Field(next.name(), typeOf(next, known, compiler)));
            untyped.remove(next);
        }
        return IntStream.range(0, declarations.size())
                .mapToObj(id -> define(id, declarations.get(id), known, compiler))
                .toList();
    }

    static ColumnDefinition define(
            int id, ColumnDeclaration declaration, List<Field> others, SqlExpressionCompiler compiler) {
        return amend(
                ColumnDefinition.plain(id, new Field(declaration.name(), typeOf(declaration, others, compiler))),
                declaration);
    }

    /** Applies what a declaration says to a column, and keeps what it leaves out. */
    static ColumnDefinition amend(ColumnDefinition column, ColumnDeclaration declaration) {

        ColumnDefinition amended =
                declaration.type() == null ? column : column.withType(TypeResolver.resolve(declaration.type()));
        ColumnDeclaration.ColumnDefault value = declaration.defaultValue();
        if (value != null) {
            amended = amended.withExpression(
                    ColumnDefinition.Kind.valueOf(value.kind().name()),
                    Optional.of(SqlPrinter.print(value.expression())));
        }
        if (!declaration.codecs().isEmpty()) {
            amended = amended.withCodecs(declaration.codecs().stream()
                    .map(ElementDeclarations::algorithm)
                    .toList());
        }
        if (declaration.ttl() != null) {
            amended = amended.withTtl(Optional.of(SqlPrinter.print(declaration.ttl())));
        }
        return Codecs.resolve(declaration.comment() == null ? amended : amended.withComment(declaration.comment()));
    }

    /** Fails unless the names differ, every type can be stored, and every expression compiles without a cycle. */
    static void check(TableDefinition table, ExpressionCompiler compiler) {
        if (table.ordinaryFields().isEmpty()) {
            throw new PandoException(
                    ErrorCode.INCORRECT_QUERY, "A table needs a column that is neither MATERIALIZED nor ALIAS");
        }
        Set<String> names = new HashSet<>();
        ColumnExpressions expressions = new ColumnExpressions(table, compiler);
        for (ColumnDefinition column : table.columns()) {
            if (!names.add(column.name())) {
                throw new PandoException(
                        ErrorCode.DUPLICATE_COLUMN,
                        "Column %s already exists".formatted(Quoting.identifier(column.name())));
            }
            if (!canBeStored(column.type().plain())) {
                throw new PandoException(
                        ErrorCode.ILLEGAL_COLUMN,
                        "Column %s has a type that cannot be stored".formatted(column.field()));
            }
            if (column.expression().isPresent()) {
                checkExpression(column, expressions, compiler);
            }
        }
    }

    /** A constant that does not fit its column would otherwise fail every insert that needs it. */
    private static void checkExpression(
            ColumnDefinition column, ColumnExpressions expressions, ExpressionCompiler compiler) {
        try {
            Expression value =
                    expressions.defaultOf(column, other -> other.expression().isEmpty());
            if (value.inputs().isEmpty()) {
                compiler.evaluator(List.of(value), List.of()).evaluate(new Block(List.of(), 1));
            }
        } catch (PandoException e) {
            throw e.withContext("The %s of column %s".formatted(column.kind(), column.field()));
        }
    }

    private static boolean canBeStored(DataType type) {
        DataType values = type.nonNull();
        if (values instanceof TupleType tuple) {
            return tuple.elements().stream().allMatch(ColumnDeclarations::canBeStored);
        }
        if (values.representation() == Representation.ARRAY) {
            return canBeStored(ArrayColumn.elementType(values));
        }
        return !(values instanceof NothingType || values instanceof IntervalType);
    }

    private static DataType typeOf(ColumnDeclaration column, List<Field> others, SqlExpressionCompiler compiler) {
        if (column.type() != null) {
            return TypeResolver.resolve(column.type());
        }
        if (column.defaultValue() == null) {
            throw new PandoException(
                    ErrorCode.SYNTAX_ERROR,
                    "Column %s needs a type or an expression".formatted(Quoting.identifier(column.name())));
        }
        return compiler.compile(column.defaultValue().expression(), others).type();
    }

    private static boolean mentions(ColumnDeclaration column, String name) {
        ColumnDeclaration.ColumnDefault value = column.defaultValue();
        return value != null
                && !Renaming.apply(value.expression(), name, name + "'").equals(value.expression());
    }
}
