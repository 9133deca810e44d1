package dev.pando.internal.statement;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.DataType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.Representation;
import dev.pando.query.internal.analyzer.TypeResolver;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.ExpressionNode.NamedParameter;
import dev.pando.query.internal.syntax.LiteralNode;
import dev.pando.query.internal.syntax.LiteralNode.StringLiteral;
import dev.pando.query.internal.value.ValueParser;
import java.io.ByteArrayOutputStream;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Turns the value of a {@code {name:Type}} into syntax of that type. */
final class NamedValues {
    private NamedValues() {}

    static ExpressionNode ofJava(NamedParameter parameter, @Nullable Object value) {
        if (isIdentifier(parameter)) {
            return ExpressionNode.Identifier.of(String.valueOf(value));
        }
        DataType type = TypeResolver.resolve(parameter.type());
        if (value instanceof Number && type.nonNull() instanceof IntegerType) {
            // A cast would wrap it around.
            var unused = Column.of(type, value);
        }
        return cast(Parameters.toSyntax(value), type);
    }

    /** Takes text as a field of TabSeparated has it. */
    static ExpressionNode ofText(NamedParameter parameter, String text) {
        if (isIdentifier(parameter)) {
            return ExpressionNode.Identifier.of(text);
        }
        DataType type = TypeResolver.resolve(parameter.type());
        if (type.isNullable() && text.equals("\\N")) {
            return cast(new LiteralNode.NullLiteral(), type);
        }
        Representation representation = type.nonNull().representation();
        byte[] value = representation == Representation.ARRAY || representation == Representation.TUPLE
                ? text.getBytes(UTF_8)
                : unescaped(text);
        if (!ValueParser.plain(type, ZoneOffset.UTC, ValueParser.Mode.STRICT)
                .parse(value, 0, value.length, ColumnBuilder.of(type, 1))) {
            throw new PandoException(
                    ErrorCode.BAD_QUERY_PARAMETER,
                    "The value %s of the parameter %s is no %s"
                            .formatted(Quoting.string(text), parameter.name(), type));
        }
        return cast(StringLiteral.of(value), type);
    }

    private static byte[] unescaped(String text) {
        byte[] escaped = text.getBytes(UTF_8);
        ByteArrayOutputStream value = new ByteArrayOutputStream();
        for (int at = 0; at < escaped.length; at++) {
            int escape =
                    escaped[at] == '\\' && at + 1 < escaped.length ? "bfnrt0'\"\\\t\n".indexOf(escaped[at + 1]) : -1;
            value.write(escape < 0 ? escaped[at] : "\b\f\n\r\t\0'\"\\\t\n".charAt(escape));
            at += escape < 0 ? 0 : 1;
        }
        return value.toByteArray();
    }

    private static boolean isIdentifier(NamedParameter parameter) {
        return parameter.type().name().equals("Identifier");
    }

    private static ExpressionNode cast(ExpressionNode value, DataType type) {
        return ExpressionNode.FunctionCall.of("CAST", value, StringLiteral.of(type.toString()));
    }
}
