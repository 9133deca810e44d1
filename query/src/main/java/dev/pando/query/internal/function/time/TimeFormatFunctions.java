package dev.pando.query.internal.function.time;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.Column;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Strings;
import dev.pando.query.internal.function.time.TimePattern.Part;
import dev.pando.query.internal.function.time.TimePattern.Piece;
import dev.pando.query.internal.value.Civil;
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
        TimePattern pattern = syntax.parse(arguments, arguments.constantBytes(1));
        String zone = moments.namedZone().orElse(arguments.resolver().zone()).getId();
        return Binding.total(Types.STRING, new PatternWriter(pattern, moments, zone)::write);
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
