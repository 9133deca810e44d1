package dev.pando.query.internal.function.time;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.Column;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Longs;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Strings;
import dev.pando.query.internal.function.time.TimePattern.Part;
import dev.pando.query.internal.function.time.TimePattern.Piece;
import dev.pando.query.internal.value.Civil;
import dev.pando.query.internal.value.Digits;
import dev.pando.query.internal.value.ValueParser;
import dev.pando.query.internal.value.Zone;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Writes and reads dates and times by a pattern. */
public final class TimeFormatFunctions {
    private TimeFormatFunctions() {}

    /** Takes a pattern apart. */
    private interface Syntax {
        TimePattern parse(Arguments arguments, byte[] pattern);
    }

    public static void declare(Registry registry) {
        registry.define("formatDateTime", 2, 3, arguments -> format(arguments, TimePattern::mysql))
                .varying(1)
                .anyCase("DATE_FORMAT");
        registry.define("formatDateTimeInJodaSyntax", 2, 3, arguments -> format(arguments, TimePattern::joda))
                .varying(1);
        registry.formula("monthName(t)", "formatDateTime(t, '%M')").anyCase();
        registry.rewrite("dateName", 2, 3, TimeFormatFunctions::dateName).anyCase();
        for (String onFailure : List.of("", "OrZero", "OrNull")) {
            for (String width : List.of("", "64")) {
                registry.define(
                                "parseDateTime" + width + onFailure,
                                1,
                                3,
                                arguments -> parse(arguments, TimePattern::mysql, !width.isEmpty(), onFailure))
                        .varying(1);
                registry.define(
                        "parseDateTime" + width + "InJodaSyntax" + onFailure,
                        1,
                        3,
                        arguments -> parse(arguments, TimePattern::joda, !width.isEmpty(), onFailure));
            }
        }
        registry.get("parseDateTime").anyCase("TO_UNIXTIME");
        registry.get("parseDateTimeOrNull").anyCase("str_to_date");
    }

    private static Expression dateName(Arguments arguments) {
        String part = arguments.constantString(0).toLowerCase(Locale.ROOT);
        List<Expression> rest = new ArrayList<>(arguments.all().subList(1, arguments.count()));
        if (part.equals("month") || part.equals("weekday")) {
            rest.add(1, Expression.Constant.of(Types.STRING, part.equals("month") ? "%M" : "%W"));
            return arguments.resolver().call("formatDateTime", rest);
        }
        if (!List.of("year", "quarter", "week", "dayofyear", "day", "hour", "minute", "second")
                .contains(part)) {
            throw arguments.error(ErrorCode.BAD_ARGUMENTS, "knows no part " + Quoting.string(part));
        }
        return arguments.call("toString", arguments.resolver().call(part.equals("week") ? "toISOWeek" : part, rest));
    }

    private static Binding format(Arguments arguments, Syntax syntax) {
        Moments moments = Moments.of(arguments, 0, 2);
        List<Piece> pieces = syntax.parse(arguments, arguments.constantBytes(1)).pieces();
        String zone = moments.namedZone().orElse(arguments.resolver().zone()).getId();
        return Binding.total(Types.STRING, operands -> {
            Longs values = operands.longs(0);
            return operands.mapStrings((row, out) -> {
                for (int i = 0; i < pieces.size(); i++) {
                    write(pieces.get(i), number(pieces.get(i), moments, values.get(row)), zone, out);
                }
            });
        });
    }

    private static void write(Piece piece, long number, String zone, ByteWriter out) {
        switch (piece.part()) {
            case LITERAL -> out.writeByte(piece.width());
            case ZONE -> Digits.writeAscii(zone, out);
            case MONTH_NAME, WEEKDAY_NAME, HALF_OF_DAY -> {
                int start = out.size();
                Digits.writeAscii(TimePattern.names(piece.part()).get((int) number - 1), out);
                out.truncate(Math.min(out.size(), start + piece.width()));
            }
            default -> {
                if (piece.part() == Part.OFFSET) {
                    out.writeByte(number < 0 ? '-' : '+');
                }
                if (Math.abs(number) < Digits.power(piece.width())) {
                    Digits.writePadded(Math.abs(number), piece.width(), out);
                } else {
                    Digits.writeUnsigned(Math.abs(number), out);
                }
            }
        }
    }

    private static long number(Piece piece, Moments moments, long value) {
        return switch (piece.part()) {
            case LITERAL, ZONE -> 0;
            case YEAR -> Civil.year(moments.day(value));
            case SHORT_YEAR -> Civil.year(moments.day(value)) % 100;
            case CENTURY -> Civil.year(moments.day(value)) / 100;
            case ISO_YEAR -> Civil.isoYear(moments.day(value));
            case SHORT_ISO_YEAR -> Civil.isoYear(moments.day(value)) % 100;
            case QUARTER -> (Civil.month(moments.day(value)) + 2L) / 3;
            case MONTH, MONTH_NAME -> Civil.month(moments.day(value));
            case ISO_WEEK -> Civil.isoWeek(moments.day(value));
            case DAY -> Civil.dayOfMonth(moments.day(value));
            case DAY_OF_YEAR -> Civil.dayOfYear(moments.day(value));
            case WEEKDAY, WEEKDAY_NAME -> Civil.dayOfWeek(moments.day(value));
            case WEEKDAY_FROM_SUNDAY -> Civil.dayOfWeek(moments.day(value)) % 7L;
            case HALF_OF_DAY -> moments.secondOfDay(value) / (12 * 3600) + 1;
            case HOUR -> moments.secondOfDay(value) / 3600;
            case HOUR_OF_CLOCK -> (moments.secondOfDay(value) / 3600 + 11) % 12 + 1;
            case MINUTE -> moments.secondOfDay(value) / 60 % 60;
            case SECOND -> moments.secondOfDay(value) % 60;
            case FRACTION -> moments.nanosecond(value) / Digits.power(9 - piece.width());
            case OFFSET -> {
                long minutes = moments.zone().offsetAt(moments.instant(value)) / 60;
                yield minutes / 60 * 100 + minutes % 60;
            }
        };
    }

    private static Binding parse(Arguments arguments, Syntax syntax, boolean isFine, String onFailure) {
        arguments.requireString(0);
        TimePattern pattern = arguments.count() > 1
                ? syntax.parse(arguments, arguments.constantBytes(1))
                : TimePattern.mysql(arguments, (isFine ? "%F %T.%f" : "%F %T").getBytes(UTF_8));
        int scale = arguments.name().contains("Joda")
                ? pattern.pieces().stream()
                        .filter(piece -> piece.part() == Part.FRACTION)
                        .mapToInt(Piece::width)
                        .max()
                        .orElse(0)
                : 6;
        Optional<ZoneId> named =
                Optional.of(arguments.namedZone(2).orElse(arguments.resolver().zone()));
        DataType time = isFine ? new DateTime64Type(scale, named) : new DateTimeType(named);
        DataType type = onFailure.equals("OrNull") ? Types.nullable(time) : time;
        Zone zone = Zone.of(time, arguments.resolver().zone());
        return Binding.fallible(type, operands -> {
            Strings texts = operands.strings(0);
            PatternReader reader = new PatternReader(pattern, zone, Kinds.scale(time), texts.bytes());
            boolean[] failed = new boolean[operands.rows()];
            Column times = operands.mapRows(time, row -> {
                long ticks = reader.read(texts.start(row), texts.end(row));
                failed[row] =
                        ticks == PatternReader.INVALID || (!isFine && (ticks < 0 || ticks > Civil.LAST_DATE_TIME));
                if (failed[row] && onFailure.isEmpty()) {
                    throw ValueParser.failure(Types.DATE_TIME, texts.bytes(), texts.start(row), texts.end(row));
                }
                return failed[row] ? 0 : ticks;
            });
            return type.isNullable() ? new NullableColumn(times, failed) : times;
        });
    }
}
