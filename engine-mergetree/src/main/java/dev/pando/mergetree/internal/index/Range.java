package dev.pando.mergetree.internal.index;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The values between two ends, neither NULL nor NaN. An end that is null is no limit. */
record Range(
        @Nullable Value low, boolean includesLow, @Nullable Value high, boolean includesHigh) implements ValueSet {
    static final Range ALL = new Range(null, false, null, false);

    static Range closed(Value low, Value high) {
        return new Range(low, true, high, true);
    }

    static Range above(Value low, boolean inclusive) {
        return new Range(low, inclusive, null, false);
    }

    static Range below(Value high, boolean inclusive) {
        return new Range(null, false, high, inclusive);
    }

    /** Returns the only value in the range, if its ends are equal. */
    Optional<Value> point() {
        return low != null && high != null && includesLow && includesHigh && low.compareTo(high) == 0
                ? Optional.of(low)
                : Optional.empty();
    }

    boolean isEmpty() {
        return endsBefore(this);
    }

    Range intersection(Range other) {
        Range lower = startsNoLaterThan(other) ? other : this;
        Range upper = endsNoEarlierThan(other) ? other : this;
        return new Range(lower.low, lower.includesLow, upper.high, upper.includesHigh);
    }

    @Override
    public boolean intersects(Range other) {
        return !endsBefore(other) && !other.endsBefore(this) && !isEmpty();
    }

    @Override
    public boolean contains(Range other) {
        return startsNoLaterThan(other) && endsNoEarlierThan(other);
    }

    private boolean endsBefore(Range other) {
        if (high == null || other.low == null) {
            return false;
        }
        int order = high.compareTo(other.low);
        return order < 0 || (order == 0 && !(includesHigh && other.includesLow));
    }

    private boolean startsNoLaterThan(Range other) {
        if (low == null || other.low == null) {
            return low == null;
        }
        int order = low.compareTo(other.low);
        return order < 0 || (order == 0 && (includesLow || !other.includesLow));
    }

    private boolean endsNoEarlierThan(Range other) {
        if (high == null || other.high == null) {
            return high == null;
        }
        int order = high.compareTo(other.high);
        return order > 0 || (order == 0 && (includesHigh || !other.includesHigh));
    }
}
