package dev.pando.query.internal.function.text;

import dev.pando.core.ErrorCode;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Constant;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Formula;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes arguments by a pattern of C's printf, as the concatenation of one call for each of its conversions. */
final class Printf {
    private static final Pattern CONVERSION =
            Pattern.compile("%([-+0 ]*)([0-9]{0,4})(?:\\.([0-9]{1,2}))?l{0,2}([diuxXfsc%])");

    private Printf() {}

    static Expression rewrite(Arguments arguments) {
        String pattern = arguments.constantString(0);
        Matcher conversion = CONVERSION.matcher(pattern);
        List<Expression> parts = new ArrayList<>();
        int next = 1;
        int position = 0;
        for (int start = pattern.indexOf('%'); start >= 0; start = pattern.indexOf('%', position)) {
            if (!conversion.region(start, pattern.length()).lookingAt()) {
                throw arguments.error(ErrorCode.NOT_IMPLEMENTED, "writes only %d, %i, %u, %x, %X, %f, %s and %c");
            }
            boolean isPercent = conversion.group(4).equals("%");
            parts.add(Constant.of(Types.STRING, pattern.substring(position, isPercent ? start + 1 : start)));
            if (!isPercent && next < arguments.count()) {
                parts.add(Formula.of("x", sql(conversion)).apply(arguments, arguments.get(next)));
            }
            next += isPercent ? 0 : 1;
            position = conversion.end();
        }
        if (next != arguments.count()) {
            throw arguments.error(
                    ErrorCode.NUMBER_OF_ARGUMENTS_DOESNT_MATCH,
                    "has a pattern for %d arguments, but got %d".formatted(next - 1, arguments.count() - 1));
        }
        parts.add(Constant.of(Types.STRING, pattern.substring(position)));
        return arguments.resolver().call("concat", parts);
    }

    private static String sql(Matcher conversion) {
        String flags = conversion.group(1);
        String precision = conversion.group(3);
        String letter = conversion.group(4);
        String text = switch (letter) {
            case "s" -> precision == null ? "toString(x)" : "leftUTF8(toString(x), " + precision + ")";
            case "c" -> "char(x)";
            case "f" -> "toDecimalString(abs(x), " + (precision == null ? "6" : precision) + ")";
            case "x", "X" ->
                "%s(if(x = 0, '0', trimLeft(hex(abs(x)), '0')))".formatted(letter.equals("x") ? "lower" : "upper");
            default -> "toString(abs(bitOr(x, 0)))";
        };
        String plus = flags.contains("+") ? "+" : (flags.contains(" ") ? " " : "");
        String sign = "sc".contains(letter) ? "''" : "if(x < 0, '-', '" + plus + "')";
        String padding = "repeat('%s', 0%s - lengthUTF8(concat(%s, %s)))"
                .formatted(flags.contains("0") && !flags.contains("-") ? "0" : " ", conversion.group(2), sign, text);
        String order = flags.contains("-")
                ? "concat(%1$s, %2$s, %3$s)"
                : (flags.contains("0") ? "concat(%1$s, %3$s, %2$s)" : "concat(%3$s, %1$s, %2$s)");
        return order.formatted(sign, text, padding);
    }
}
