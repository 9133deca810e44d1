package dev.pando.query.internal.parser;

import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.ExpressionNode.Asterisk;
import dev.pando.query.internal.syntax.ExpressionNode.FunctionCall;
import dev.pando.query.internal.syntax.ExpressionNode.Identifier;
import dev.pando.query.internal.syntax.LiteralNode.NumberLiteral;
import dev.pando.query.internal.syntax.LiteralNode.StringLiteral;
import dev.pando.query.internal.syntax.SqlPrinter;
import dev.pando.query.internal.syntax.TypeNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Turns calls that have a spelling of their own in standard SQL into the functions that ClickHouse runs for them. */
final class StandardCalls {
    private StandardCalls() {}

    /** The result is final: normalizing it again changes nothing. */
    static FunctionCall normalize(FunctionCall call) {
        if (call.distinct() || !call.parameters().isEmpty()) {
            return call;
        }
        List<ExpressionNode> arguments = call.arguments();
        return switch (call.name().toUpperCase(Locale.ROOT)) {
            case "CAST" -> FunctionCall.of("CAST", arguments);
            case "EXISTS" -> FunctionCall.of("exists", arguments);
            case "SUBSTRING" -> FunctionCall.of("substring", arguments);
            case "TRIM" -> FunctionCall.of("trimBoth", arguments);
            case "LTRIM" -> FunctionCall.of("trimLeft", arguments);
            case "RTRIM" -> FunctionCall.of("trimRight", arguments);
            case "COUNT" -> arguments.equals(List.of(Asterisk.ALL)) ? FunctionCall.of(call.name()) : call;
            case "POSITION" -> position(call);
            case "DATEADD", "DATE_ADD", "TIMESTAMPADD", "TIMESTAMP_ADD" -> shift("plus", call);
            case "DATESUB", "DATE_SUB", "TIMESTAMPSUB", "TIMESTAMP_SUB" -> shift("minus", call);
            case "DATEDIFF", "DATE_DIFF", "TIMESTAMPDIFF", "TIMESTAMP_DIFF" -> difference(arguments);
            default -> call;
        };
    }

    static FunctionCall cast(ExpressionNode value, TypeNode type) {
        return FunctionCall.of("CAST", value, StringLiteral.of(SqlPrinter.print(type)));
    }

    /** {@code value::type} reads a number from its text, so that a Decimal never passes through Float64. */
    static FunctionCall suffixCast(ExpressionNode value, TypeNode type) {
        boolean fromText = value instanceof NumberLiteral
                || (isNumberArray(value) && SqlPrinter.print(type).contains("Decimal"));
        return cast(fromText ? StringLiteral.of(SqlPrinter.print(value)) : value, type);
    }

    private static boolean isNumberArray(ExpressionNode value) {
        return value instanceof FunctionCall call
                && call.is("array")
                && call.arguments().stream().allMatch(NumberLiteral.class::isInstance);
    }

    /** {@code position(needle IN haystack)} was read as a call of {@code in}. */
    private static FunctionCall position(FunctionCall call) {
        if (call.arguments().size() == 1
                && call.arguments().get(0) instanceof FunctionCall in
                && in.is("in")
                && in.arguments().size() == 2) {
            return FunctionCall.of(
                    "position", in.arguments().get(1), in.arguments().get(0));
        }
        return call;
    }

    private static FunctionCall shift(String operator, FunctionCall call) {
        List<ExpressionNode> arguments = call.arguments();
        if (arguments.size() == 2) {
            return FunctionCall.of(operator, arguments);
        }
        TimeUnitSyntax unit = arguments.size() == 3 ? unit(arguments.get(0)) : null;
        return unit == null ? call : FunctionCall.of(operator, arguments.get(2), unit.interval(arguments.get(1)));
    }

    private static FunctionCall difference(List<ExpressionNode> written) {
        List<ExpressionNode> arguments = new ArrayList<>(written);
        TimeUnitSyntax unit = written.size() >= 3 && written.get(0) instanceof Identifier ? unit(written.get(0)) : null;
        if (unit != null) {
            arguments.set(0, unit.asArgument());
        }
        return FunctionCall.of("dateDiff", arguments);
    }

    private static @Nullable TimeUnitSyntax unit(ExpressionNode argument) {
        if (argument instanceof StringLiteral string) {
            return TimeUnitSyntax.named(string.text());
        }
        return argument instanceof Identifier identifier ? TimeUnitSyntax.named(identifier.name()) : null;
    }
}
