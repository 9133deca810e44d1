package dev.pando.query.internal.value;

import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DateTimeType;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongUnaryOperator;

/** A time zone as a table, which converts between instants and local times in a few array reads. All are seconds. */
public final class Zone {
    private static final long FIRST = Civil.FIRST_DATE32 * Civil.SECONDS_PER_DAY;
    private static final long END = (Civil.LAST_DATE32 + 1) * Civil.SECONDS_PER_DAY;
    private static final int BUCKET_BITS = 24;

    private final ZoneRules rules;
    private final boolean fixed;
    /** Where each period of one offset ends. */
    private final long[] ends;

    private final int[] offsets;
    /** The period in which each half year or so starts. */
    private final int[] buckets;

    public Zone(ZoneId id) {
        rules = id.getRules();
        fixed = rules.isFixedOffset();
        List<ZoneOffsetTransition> transitions = new ArrayList<>();
        ZoneOffsetTransition next = rules.nextTransition(Instant.ofEpochSecond(FIRST));
        while (next != null && next.toEpochSecond() < END) {
            transitions.add(next);
            next = rules.nextTransition(next.getInstant());
        }
        ends = new long[transitions.size() + 1];
        offsets = new int[ends.length];
        offsets[0] = rules.getOffset(Instant.ofEpochSecond(FIRST)).getTotalSeconds();
        for (int i = 0; i < transitions.size(); i++) {
            ends[i] = transitions.get(i).toEpochSecond();
            offsets[i + 1] = transitions.get(i).getOffsetAfter().getTotalSeconds();
        }
        ends[transitions.size()] = Long.MAX_VALUE;
        buckets = new int[fixed ? 0 : (int) ((END - FIRST) >> BUCKET_BITS) + 1];
        for (int bucket = 1; bucket < buckets.length; bucket++) {
            buckets[bucket] = periodFrom(buckets[bucket - 1], FIRST + ((long) bucket << BUCKET_BITS));
        }
    }

    /** Returns the zone that a DateTime or DateTime64 names, if it names one. */
    public static Optional<ZoneId> namedBy(DataType type) {
        if (type instanceof DateTimeType time) {
            return time.zone();
        }
        return type instanceof DateTime64Type time ? time.zone() : Optional.empty();
    }

    /** Returns the zone in which values of a type are read and shown. */
    public static Zone of(DataType type, ZoneId fallback) {
        return new Zone(namedBy(type).orElse(fallback));
    }

    public int offsetAt(long instant) {
        if (fixed) {
            return offsets[0];
        }
        if (instant < FIRST || instant >= END) {
            return rules.getOffset(Instant.ofEpochSecond(Civil.clamp(instant, FIRST, 1L << 40)))
                    .getTotalSeconds();
        }
        return offsets[periodFrom(buckets[(int) ((instant - FIRST) >> BUCKET_BITS)], instant)];
    }

    private int periodFrom(int first, long instant) {
        int period = first;
        while (ends[period] <= instant) {
            period++;
        }
        return period;
    }

    public long toLocal(long instant) {
        return instant + offsetAt(instant);
    }

    /** Returns the local date of an instant. */
    public long dayOf(long instant) {
        return Math.floorDiv(toLocal(instant), Civil.SECONDS_PER_DAY);
    }

    /** As in ClickHouse, a time that happens twice is the earlier one, and one that is skipped moves back. */
    public long toInstant(long local) {
        return local - offsetAt(local - offsetAt(local - Civil.SECONDS_PER_DAY));
    }

    /** Returns the first instant of a date, which is after midnight where midnight is skipped. */
    public long startOfDay(long day) {
        long midnight = day * Civil.SECONDS_PER_DAY;
        return midnight - offsetAt(toInstant(midnight));
    }

    /** Returns whether a function of instants does not fall at any change of offset from {@code low} to {@code high}. */
    public boolean risesAcrossTransitions(LongUnaryOperator function, long low, long high) {
        if (fixed) {
            return true;
        }
        if (low < FIRST || high >= END) {
            return false;
        }
        for (int period = periodFrom(0, low); ends[period] <= high; period++) {
            if (function.applyAsLong(ends[period] - 1) > function.applyAsLong(ends[period])) {
                return false;
            }
        }
        return true;
    }
}
