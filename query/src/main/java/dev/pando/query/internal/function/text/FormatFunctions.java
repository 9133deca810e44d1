package dev.pando.query.internal.function.text;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.Column;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Constant;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Doubles;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Unscaled;
import dev.pando.query.internal.function.kernel.Vectors;
import dev.pando.query.internal.value.Digits;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Writes values for people to read. */
public final class FormatFunctions {
    private static final List<String> BINARY_SIZES =
            List.of(" B", " KiB", " MiB", " GiB", " TiB", " PiB", " EiB", " ZiB", " YiB");
    private static final List<String> DECIMAL_SIZES =
            List.of(" B", " KB", " MB", " GB", " TB", " PB", " EB", " ZB", " YB");
    private static final List<String> QUANTITIES = List.of(
            "",
            " thousand",
            " million",
            " billion",
            " trillion",
            " quadrillion",
            " quintillion",
            " sextillion",
            " septillion",
            " octillion",
            " nonillion",
            " decillion");
    private static final List<String> SPANS = List.of("year", "month", "day", "hour", "minute", "second");
    private static final double[] SPAN_SECONDS = {365 * 86_400, 30.5 * 86_400, 86_400, 3600, 60, 1};
    private static final int WIDEST_BAR = 1000;
    private static final int MOST_DIGITS = 60;

    private FormatFunctions() {}

    public static void declare(Registry registry) {
        registry.rewrite("format", 1, Registry.MANY, FormatFunctions::format);
        registry.rewrite("printf", 1, Registry.MANY, Printf::rewrite);

        registry.define("formatReadableSize", 1, 2, arguments -> scaled(arguments, 1024, BINARY_SIZES))
                .anyCase("FORMAT_BYTES");
        registry.define("formatReadableDecimalSize", 1, 2, arguments -> scaled(arguments, 1000, DECIMAL_SIZES));
        registry.define("formatReadableQuantity", 1, 2, arguments -> scaled(arguments, 1000, QUANTITIES));
        registry.define("formatReadableTimeDelta", 1, 3, FormatFunctions::timeDelta);
        registry.define("toDecimalString", 2, 2, FormatFunctions::decimalString)
                .varying(1)
                .anyCase();
        registry.define("bar", 3, 4, FormatFunctions::bar);
        registry.formula("visibleWidth(x)", "lengthUTF8(toString(x))");
    }

    /** Fills each <code>{}</code> with the next argument, or each <code>{n}</code> with the one counted from 0. */
    private static Expression format(Arguments arguments) {
        String pattern = arguments.constantString(0);
        List<Expression> parts = new ArrayList<>();
        StringBuilder literal = new StringBuilder();
        int next = 0;
        for (int position = 0; position < pattern.length(); ) {
            char character = pattern.charAt(position++);
            boolean isBrace = character == '{' || character == '}';
            if (!isBrace || (position < pattern.length() && pattern.charAt(position) == character)) {
                literal.append(character);
                position += isBrace ? 1 : 0;
                continue;
            }
            int close = pattern.indexOf('}', position);
            if (character == '}'
                    || close < 0
                    || !pattern.substring(position, close).matches("[0-9]{0,6}")) {
                throw arguments.error(
                        ErrorCode.BAD_ARGUMENTS,
                        "finds a brace at " + position + " that is neither doubled nor part of {} or {n}");
            }
            int index = close == position ? next++ : Integer.parseInt(pattern, position, close, 10);
            if (index + 1 >= arguments.count()) {
                throw arguments.error(ErrorCode.BAD_ARGUMENTS, "has no argument for field " + index);
            }
            parts.add(Constant.of(Types.STRING, literal.toString()));
            parts.add(arguments.get(index + 1));
            literal.setLength(0);
            position = close + 1;
        }
        parts.add(Constant.of(Types.STRING, literal.toString()));
        return arguments.resolver().call("concat", parts);
    }

    private static int digits(Arguments arguments) {
        long digits = arguments.constantLong(1);
        if (digits < 0 || digits > MOST_DIGITS) {
            throw arguments.error(
                    ErrorCode.CANNOT_PRINT_FLOAT_OR_DOUBLE_NUMBER,
                    "writes 0 to " + MOST_DIGITS + " digits after the point");
        }
        return (int) digits;
    }

    private static void writeFixed(double value, int digits, ByteWriter out) {
        Digits.writeAscii(value < 0 ? "-" : "", out);
        if (Double.isFinite(value)) {
            Digits.writeAscii(
                    new BigDecimal(Math.abs(value))
                            .setScale(digits, RoundingMode.HALF_UP)
                            .toPlainString(),
                    out);
        } else {
            Digits.writeAscii(Double.isNaN(value) ? "nan" : "inf", out);
        }
    }

    private static Binding scaled(Arguments arguments, double step, List<String> units) {
        arguments.requireNumber(0);
        int digits = arguments.count() == 2 ? digits(arguments) : 2;
        return Binding.total(Types.STRING, operands -> {
            Doubles values = operands.doubles(0);
            return operands.mapStrings((row, out) -> {
                double value = values.get(row);
                int unit = 0;
                for (; unit + 1 < units.size() && Math.abs(value) >= step; unit++) {
                    value /= step;
                }
                writeFixed(value, digits, out);
                Digits.writeAscii(units.get(unit), out);
            });
        });
    }

    private static Binding decimalString(Arguments arguments) {
        arguments.requireNumber(0);
        int digits = digits(arguments);
        return Binding.total(Types.STRING, operands -> {
            Column values = operands.flat(0);
            return operands.mapStrings((row, out) -> {
                if (values instanceof DoubleColumn doubles) {
                    writeFixed(doubles.values()[row], digits, out);
                } else {
                    Digits.writeAscii(
                            Unscaled.toBigDecimal(values, row)
                                    .setScale(digits, RoundingMode.HALF_UP)
                                    .toPlainString(),
                            out);
                }
            });
        });
    }

    private static int span(Arguments arguments, int index, int fallback) {
        String name = index < arguments.count() ? arguments.constantString(index) : "";
        int span = name.isEmpty()
                ? fallback
                : SPANS.stream().map(unit -> unit + "s").toList().indexOf(name);
        if (span < 0) {
            throw arguments.error(
                    ErrorCode.BAD_ARGUMENTS, "takes units from seconds to years, but got " + Quoting.string(name));
        }
        return span;
    }

    private static Binding timeDelta(Arguments arguments) {
        arguments.require(0, Kinds::isNativeNumber, "a number");
        int largest = span(arguments, 1, 0);
        int smallest = span(arguments, 2, SPANS.size() - 1);
        if (smallest < largest) {
            throw arguments.error(ErrorCode.BAD_ARGUMENTS, "got a least unit above its greatest");
        }
        return Binding.total(Types.STRING, operands -> {
            Doubles values = operands.doubles(0);
            return operands.mapStrings((row, out) -> writeTimeDelta(values.get(row), largest, smallest, out));
        });
    }

    private static void writeTimeDelta(double seconds, int largest, int smallest, ByteWriter out) {
        if (!Double.isFinite(seconds)) {
            writeFixed(seconds, 0, out);
            return;
        }
        Digits.writeAscii(seconds < 0 ? "-" : "", out);
        int start = out.size();
        double rest = Math.abs(seconds);
        for (int span = largest; span <= smallest; span++) {
            double count = Math.floor(rest / SPAN_SECONDS[span]);
            rest = Math.max(0, rest - count * SPAN_SECONDS[span]);
            if (count > 0 || (span == smallest && out.size() == start)) {
                Digits.writeAscii(out.size() == start ? "" : (rest < SPAN_SECONDS[smallest] ? " and " : ", "), out);
                writeFixed(count, 0, out);
                out.writeByte(' ');
                Digits.writeAscii(SPANS.get(span), out);
                Digits.writeAscii(count == 1 ? "" : "s", out);
            }
        }
    }

    /** Draws with the block elements, which come in eighths of a character from U+2588 down. */
    private static Binding bar(Arguments arguments) {
        IntStream.range(0, arguments.count()).forEach(arguments::requireNumber);
        double width = arguments.count() == 4 ? Vectors.toDoubles(arguments.constant(3))[0] : 80;
        if (!(width >= 1 && width <= WIDEST_BAR)) {
            throw arguments.error(ErrorCode.ARGUMENT_OUT_OF_BOUND, "takes a width from 1 to " + WIDEST_BAR);
        }
        return Binding.total(Types.STRING, operands -> {
            Doubles values = operands.doubles(0);
            Doubles lows = operands.doubles(1);
            Doubles highs = operands.doubles(2);
            return operands.mapStrings((row, out) -> {
                double value = values.get(row);
                double filled = value >= highs.get(row)
                        ? width
                        : (value - lows.get(row)) / (highs.get(row) - lows.get(row)) * width;
                for (int eighths = value <= lows.get(row) ? 0 : (int) (Math.min(width, filled) * 8);
                        eighths > 0;
                        eighths -= 8) {
                    out.writeByte(0xE2);
                    out.writeByte(0x96);
                    out.writeByte(0x90 - Math.min(8, eighths));
                }
            });
        });
    }
}
