package dev.pando.query.internal.syntax;

import dev.pando.query.internal.syntax.ExpressionNode.Aliased;
import dev.pando.query.internal.syntax.ExpressionNode.FunctionCall;
import dev.pando.query.internal.syntax.ExpressionNode.Identifier;
import dev.pando.query.internal.syntax.ExpressionNode.LambdaNode;
import dev.pando.query.internal.syntax.LiteralNode.NumberLiteral;
import java.math.BigDecimal;
import java.math.MathContext;

/** The names that ClickHouse gives to result columns. Unlike canonical SQL, they need not parse. */
final class ColumnNames {
    // Floats outside this range are written with an exponent.
    private static final int MIN_PLAIN_EXPONENT = -6;
    private static final int MAX_PLAIN_EXPONENT = 20;

    private ColumnNames() {}

    static String of(ExpressionNode expression) {
        if (expression instanceof Aliased aliased) {
            return aliased.alias();
        }
        if (expression instanceof Identifier identifier) {
            return identifier.name();
        }
        if (expression instanceof NumberLiteral number && !number.isInteger()) {
            return floatName(number.doubleValue());
        }
        if (expression instanceof LambdaNode lambda) {
            return "lambda(tuple(" + String.join(", ", lambda.parameters()) + "), " + of(lambda.body()) + ")";
        }
        return expression instanceof FunctionCall call ? call(call) : ExpressionPrinter.aliased(expression);
    }

    private static String call(FunctionCall call) {
        String arguments = Words.list(call.arguments(), ColumnNames::of);
        if (call.is("array")) {
            return "[" + arguments + "]";
        }
        if (call.is("tuple") && !call.arguments().isEmpty()) {
            return "(" + arguments + ")";
        }
        return call.name()
                + (call.distinct() ? "Distinct" : "")
                + (call.parameters().isEmpty() ? "" : "(" + Words.list(call.parameters(), ColumnNames::of) + ")")
                + "(" + arguments + ")";
    }

    /** A whole float ends in a dot, which tells it from an integer. */
    private static String floatName(double value) {
        if (!Double.isFinite(value)) {
            return NumberLiteral.ofDouble(value).text();
        }
        String sign = Math.copySign(1, value) < 0 ? "-" : "";
        BigDecimal digits = shortest(Math.abs(value));
        int exponent = digits.precision() - digits.scale() - 1;
        if (exponent < MIN_PLAIN_EXPONENT || exponent > MAX_PLAIN_EXPONENT) {
            return sign + digits.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
        }
        return sign + digits.toPlainString() + (digits.scale() > 0 ? "" : ".");
    }

    // Double.toString gives more digits than needed for some values, and different ones from Java 19 on.
    private static BigDecimal shortest(double value) {
        for (int precision = 1; ; precision++) {
            BigDecimal rounded = new BigDecimal(value, new MathContext(precision));
            if (rounded.doubleValue() == value) {
                return rounded.stripTrailingZeros();
            }
        }
    }
}
