package dev.pando.query.internal.function.time;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Longs;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Vectors;
import dev.pando.query.internal.value.Civil;
import dev.pando.query.internal.value.Digits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;

/** Writes dates and times by a MySQL-style pattern. */
public final class TimeFormatFunctions {
    private TimeFormatFunctions() {}

    /** Writes one piece of a pattern. */
    private interface Piece {
        void write(long value, ByteWriter out);
    }

    public static void declare(Registry registry) {
        registry.define("formatDateTime", 2, 3, arguments -> format(arguments, arguments.constantBytes(1), 2))
                .anyCase("DATE_FORMAT");
        registry.define("monthName", 1, 1, arguments -> format(arguments, "%M".getBytes(UTF_8), 1))
                .anyCase();
    }

    private static Binding format(Arguments arguments, byte[] pattern, int zoneIndex) {
        Piece pieces = compile(arguments, Moments.of(arguments, 0, zoneIndex), pattern);
        return Binding.total(Types.STRING, operands -> {
            Longs values = operands.longs(0);
            return Vectors.strings(Types.STRING, operands.rows(), (row, out) -> pieces.write(values.get(row), out));
        });
    }

    private static Piece compile(Arguments arguments, Moments moments, byte[] pattern) {
        List<Piece> pieces = new ArrayList<>();
        int position = 0;
        while (position < pattern.length) {
            byte next = pattern[position++];
            if (next == '%' && position == pattern.length) {
                throw arguments.error(ErrorCode.BAD_ARGUMENTS, "got a pattern that ends in %");
            }
            pieces.add(
                    next == '%'
                            ? piece(arguments, moments, (char) pattern[position++])
                            : (value, out) -> out.writeByte(next));
        }
        return (value, out) -> {
            for (int i = 0; i < pieces.size(); i++) {
                pieces.get(i).write(value, out);
            }
        };
    }

    private static Piece piece(Arguments arguments, Moments moments, char letter) {
        return switch (letter) {
            case 'Y' -> number(4, value -> Civil.year(moments.day(value)));
            case 'y' -> number(2, value -> Civil.year(moments.day(value)));
            case 'G' -> number(4, value -> Civil.isoYear(moments.day(value)));
            case 'Q' -> number(1, value -> (Civil.month(moments.day(value)) + 2L) / 3);
            case 'm', 'c' -> number(2, value -> Civil.month(moments.day(value)));
            case 'V' -> number(2, value -> Civil.isoWeek(moments.day(value)));
            case 'd' -> number(2, value -> Civil.dayOfMonth(moments.day(value)));
            case 'j' -> number(3, value -> Civil.dayOfYear(moments.day(value)));
            case 'u' -> number(1, value -> Civil.dayOfWeek(moments.day(value)));
            case 'w' -> number(1, value -> Civil.dayOfWeek(moments.day(value)) % 7L);
            case 'H', 'k' -> number(2, value -> moments.secondOfDay(value) / 3600);
            case 'h', 'I', 'l' -> number(2, value -> (moments.secondOfDay(value) / 3600 + 11) % 12 + 1);
            case 'i' -> number(2, value -> moments.secondOfDay(value) / 60 % 60);
            case 's', 'S' -> number(2, value -> moments.secondOfDay(value) % 60);
            case 'f' -> number(6, value -> moments.nanosecond(value) / 1000);
            case 'M', 'b' -> name(Civil.MONTH_NAMES, letter == 'b', value -> Civil.month(moments.day(value)) - 1L);
            case 'W', 'a' ->
                name(Civil.WEEKDAY_NAMES, letter == 'a', value -> Civil.dayOfWeek(moments.day(value)) - 1L);
            case 'p' -> name(List.of("AM", "PM"), false, value -> moments.secondOfDay(value) / (12 * 3600));
            case 'F' -> compile(arguments, moments, "%Y-%m-%d".getBytes(UTF_8));
            case 'D' -> compile(arguments, moments, "%m/%d/%y".getBytes(UTF_8));
            case 'T' -> compile(arguments, moments, "%H:%i:%S".getBytes(UTF_8));
            case 'R' -> compile(arguments, moments, "%H:%i".getBytes(UTF_8));
            case 'n', 't', '%' -> (value, out) -> out.writeByte("\n\t%".charAt("nt%".indexOf(letter)));
            case 'z' ->
                (value, out) -> {
                    int minutes = moments.zone().offsetAt(moments.instant(value)) / 60;
                    out.writeByte(minutes < 0 ? '-' : '+');
                    Digits.writePadded(Math.abs(minutes) / 60 * 100L + Math.abs(minutes) % 60, 4, out);
                };
            default -> throw arguments.error(ErrorCode.NOT_IMPLEMENTED, "does not support %" + letter);
        };
    }

    private static Piece number(int width, LongUnaryOperator part) {
        return (value, out) -> Digits.writePadded(Math.abs(part.applyAsLong(value)), width, out);
    }

    private static Piece name(List<String> names, boolean abbreviated, LongUnaryOperator position) {
        List<String> shown = names.stream()
                .map(name -> abbreviated ? name.substring(0, 3) : name)
                .toList();
        return (value, out) -> Digits.writeAscii(shown.get((int) position.applyAsLong(value)), out);
    }
}
