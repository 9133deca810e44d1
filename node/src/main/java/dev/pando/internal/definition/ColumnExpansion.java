package dev.pando.internal.definition;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.failure.Unsupported;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.ArrayType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.LowCardinalityType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.analyzer.QuerySettings;
import dev.pando.query.internal.analyzer.TypeResolver;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.syntax.ColumnDeclaration;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.TypeArgument;
import dev.pando.query.internal.syntax.TypeNode;
import java.util.List;

/** Writes declared columns out as they are stored: a Nested as its arrays, and the current database by its name. */
final class ColumnExpansion {
    private ColumnExpansion() {}

    static List<ColumnDeclaration> expand(ColumnDeclaration column, ConstantValues constants) {
        TypeNode type = column.type();
        if (type == null || !type.name().equals("Nested")) {
            if (type != null && !constants.context().get(QuerySettings.ALLOW_SUSPICIOUS_LOW_CARDINALITY)) {
                refuseUselessLowCardinality(TypeResolver.resolve(type));
            }
            return List.of(withSessionValues(column, constants));
        }
        Unsupported.refuseIf(column.defaultValue() != null, "A default for a whole Nested");
        if (type.arguments().isEmpty()) {
            throw new PandoException(ErrorCode.BAD_ARGUMENTS, "A Nested needs at least one element");
        }
        return type.arguments().stream()
                .map(element -> arrayOf(column, element))
                .toList();
    }

    private static void refuseUselessLowCardinality(DataType type) {
        if (type instanceof ArrayType array) {
            refuseUselessLowCardinality(array.element());
        } else if (type instanceof LowCardinalityType
                && !Kinds.isString(type.nonNull())
                && type.nonNull() != Types.UUID) {
            throw new PandoException(
                    ErrorCode.SUSPICIOUS_TYPE_FOR_LOW_CARDINALITY,
                    "%s gains nothing over %s. Set allow_suspicious_low_cardinality_types = 1 to use it anyway"
                            .formatted(type, type.plain()));
        }
    }

    /** An insert or a merge may run in any database, so the one that the definition was made in is written down. */
    static ColumnDeclaration withSessionValues(ColumnDeclaration column, ConstantValues constants) {
        ColumnDeclaration.ColumnDefault value = column.defaultValue();
        if (value == null) {
            return column;
        }
        ExpressionNode expression = value.expression()
                .rewrite(node -> node instanceof ExpressionNode.FunctionCall call
                                && call.arguments().isEmpty()
                        ? constants.standAlone(call)
                        : node);
        return new ColumnDeclaration(
                column.name(),
                column.type(),
                new ColumnDeclaration.ColumnDefault(value.kind(), expression),
                column.comment(),
                column.codecs(),
                column.ttl());
    }

    private static ColumnDeclaration arrayOf(ColumnDeclaration nested, TypeArgument argument) {
        if (!(argument instanceof TypeArgument.NamedElement element)) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "Each element of the Nested %s needs a name and a type"
                            .formatted(Quoting.identifier(nested.name())));
        }
        return new ColumnDeclaration(
                nested.name() + "." + element.name(),
                TypeNode.of("Array", element.type()),
                null,
                nested.comment(),
                nested.codecs(),
                nested.ttl());
    }
}
