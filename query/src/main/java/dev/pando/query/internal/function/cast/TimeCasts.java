package dev.pando.query.internal.function.cast;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Doubles;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Unscaled;
import dev.pando.query.internal.function.kernel.Vectors;
import dev.pando.query.internal.value.Civil;
import dev.pando.query.internal.value.Digits;
import dev.pando.query.internal.value.Zone;
import java.time.ZoneId;
import java.util.function.DoubleToLongFunction;
import java.util.function.LongUnaryOperator;

/**
 * Conversions to dates and times. As in ClickHouse, a number that is out of range stops at the range's end, while a
 * date or a time of a wider type wraps around.
 */
final class TimeCasts {
    private static final long FIRST_SECOND = Civil.day(0, 1, 1) * Civil.SECONDS_PER_DAY;
    private static final long LAST_SECOND = Civil.day(10_000, 1, 1) * Civil.SECONDS_PER_DAY - 1;

    private TimeCasts() {}

    static Binding between(DataType from, DataType to, ZoneId fallback) {
        Zone zone = Zone.of(to instanceof DateType ? from : to, fallback);
        if (Kinds.isTime(from)) {
            return fromTime(from, to, zone);
        }
        if (from instanceof DateType) {
            if (to instanceof DateTime64Type) {
                return Casts.chain(Binding.rising(Types.INT64, zone::startOfDay), NumberCasts.rescale(Types.INT64, to));
            }
            return Binding.rising(to, to instanceof DateType ? day -> day : zone::startOfDay);
        }
        if (to instanceof DateTime64Type time) {
            if (from instanceof FloatType) {
                double ticks = Unscaled.power(time.scale());
                return fromDoubles(to, value ->
                        (long) (Math.max((double) FIRST_SECOND, Math.min((double) LAST_SECOND, value)) * ticks));
            }
            return from instanceof DecimalType
                    ? NumberCasts.rescale(from, to)
                    : Casts.chain(
                            fromNumber(from, Types.INT64, value -> Civil.clamp(value, FIRST_SECOND, LAST_SECOND))
                                    .increasing(),
                            NumberCasts.rescale(Types.INT64, to));
        }
        if (to instanceof DateTimeType) {
            return fromNumber(from, to, value -> Civil.clamp(value, 0, Civil.LAST_DATE_TIME))
                    .increasing();
        }
        // A number is a count of days if the type has that many, and otherwise a count of seconds.
        long first = to == DateType.DATE ? 0 : Civil.FIRST_DATE32;
        long last = to == DateType.DATE ? Civil.LAST_DATE : Civil.LAST_DATE32;
        return fromNumber(
                        from,
                        to,
                        value -> value <= last
                                ? Math.max(first, value)
                                : zone.dayOf(Math.min(value, Civil.LAST_DATE_TIME)))
                .increasingIf((low, high) -> {
                    long lowest = (long) Vectors.toDoubles(low)[0];
                    long highest = Math.min((long) Vectors.toDoubles(high)[0], Civil.LAST_DATE_TIME);
                    return highest <= last
                            || (lowest > last
                                    && zone.risesAcrossTransitions(zone::dayOf, Math.min(lowest, highest), highest));
                });
    }

    private static Binding fromTime(DataType from, DataType to, Zone zone) {
        if (to instanceof DateTime64Type) {
            return NumberCasts.rescale(from, to);
        }
        long ticks = Digits.power(Kinds.scale(from));
        if (to instanceof DateTimeType) {
            return from instanceof DateTimeType
                    ? Binding.identity(to)
                    : Binding.rising(to, value -> Math.floorDiv(value, ticks));
        }
        LongUnaryOperator day = from instanceof DateTimeType
                ? value -> Math.max(0, zone.dayOf(value))
                : value -> zone.dayOf(Math.floorDiv(value, ticks));
        return Binding.rising(to, day)
                .monotonicOnlyIf((low, high) -> zone.risesAcrossTransitions(
                        zone::dayOf,
                        Math.floorDiv(Vectors.firstLong(low), ticks),
                        Math.floorDiv(Vectors.firstLong(high), ticks)));
    }

    /** Every count that matters here is exact as a double, and larger ones saturate. */
    private static Binding fromNumber(DataType from, DataType to, LongUnaryOperator function) {
        if (from instanceof DecimalType) {
            throw new PandoException(ErrorCode.ILLEGAL_COLUMN, "There is no conversion from " + from + " to " + to);
        }
        return fromDoubles(to, value -> function.applyAsLong((long) value));
    }

    private static Binding fromDoubles(DataType to, DoubleToLongFunction function) {
        return Binding.total(to, operands -> {
            Doubles values = operands.doubles(0);
            return operands.mapRows(to, row -> function.applyAsLong(values.get(row)));
        });
    }
}
