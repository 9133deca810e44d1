package dev.pando.query.internal.function.order;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.column.WideColumn;
import dev.pando.core.type.AggregateFunctionType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.EnumType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IpType;
import dev.pando.core.type.NothingType;
import dev.pando.core.type.NullableType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.TupleType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Unscaled;
import dev.pando.query.internal.function.kernel.Vectors;
import dev.pando.query.internal.value.Digits;
import dev.pando.query.internal.value.Zone;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses the ordering for each pair of types. */
final class Orderings {
    private Orderings() {}

    static @Nullable Ordering between(DataType left, DataType right, ZoneId zone) {
        if (left instanceof NullableType || right instanceof NullableType) {
            Ordering values = between(left.nonNull(), right.nonNull(), zone);
            return values == null ? null : nullsLast(values);
        }
        if (left instanceof NothingType || right instanceof NothingType) {
            return (a, i, b, j) -> Ordering.UNORDERED;
        }
        if (left instanceof TupleType first && right instanceof TupleType second) {
            return tuples(first, second, zone);
        }
        if (left.representation() == Representation.ARRAY && left.getClass() == right.getClass()) {
            Ordering elements = between(ArrayColumn.elementType(left), ArrayColumn.elementType(right), zone);
            return elements == null ? null : arrays(elements);
        }
        if (left instanceof FloatType && right instanceof FloatType) {
            return (a, i, b, j) -> compareDoubles(doubleAt(a, i), doubleAt(b, j));
        }
        if (left.equals(right) && !(left instanceof AggregateFunctionType)) {
            return (a, i, b, j) -> Integer.signum(a.compare(i, b, j));
        }
        Ordering forward = mixed(left, right, zone);
        if (forward != null) {
            return forward;
        }
        Ordering backward = mixed(right, left, zone);
        return backward == null
                ? null
                : (a, i, b, j) -> {
                    int outcome = backward.compare(b, j, a, i);
                    return outcome == Ordering.UNORDERED ? outcome : -outcome;
                };
    }

    /** Handles each pair of different scalar types in one direction. */
    private static @Nullable Ordering mixed(DataType left, DataType right, ZoneId zone) {
        if (Kinds.isString(left) && Kinds.isString(right)) {
            return (a, i, b, j) -> comparePadded((BytesColumn) a, i, (BytesColumn) b, j);
        }
        if (left instanceof EnumType type && Kinds.isString(right)) {
            Column names = Column.of(
                    Types.STRING,
                    type.elements().stream().map(EnumType.Element::name).toArray());
            return (a, i, b, j) -> Integer.signum(names.compare(Math.max(0, type.positionOf(longAt(a, i))), b, j));
        }
        if (left instanceof DateType && Kinds.isTime(right)) {
            Zone local = Zone.of(right, zone);
            long ticks = Digits.power(Kinds.scale(right));
            return (a, i, b, j) -> {
                int bySecond = Long.compare(local.startOfDay(longAt(a, i)), Math.floorDiv(longAt(b, j), ticks));
                return bySecond == 0 && longAt(b, j) % ticks != 0 ? -1 : bySecond;
            };
        }
        if (left == IpType.IPV4 && right == IpType.IPV6) {
            return (a, i, b, j) -> ((WideColumn) b).highs()[j] != 0
                    ? -1
                    : Long.signum(Long.compareUnsigned((0xFFFFL << 32) | longAt(a, i), ((WideColumn) b).lows()[j]));
        }
        boolean hasNumber = Kinds.isNumber(left) || left.representation() == Representation.LONG;
        if (hasNumber && right instanceof FloatType) {
            return Kinds.scale(left) == 0 && left.representation() == Representation.LONG
                    ? (a, i, b, j) -> compareExactly((LongColumn) a, i, doubleAt(b, j))
                    : (a, i, b, j) -> compareDoubles(Unscaled.toDouble(a, i), doubleAt(b, j));
        }
        boolean isSameKind = (Kinds.isTime(left) && Kinds.isTime(right))
                || (left instanceof DateType && right instanceof DateType)
                || (left instanceof EnumType && right instanceof EnumType);
        if (hasNumber && !(left instanceof FloatType) && (Kinds.isNumber(right) || isSameKind)) {
            return scaled(Kinds.scale(left), Kinds.scale(right));
        }
        return null;
    }

    private static Ordering scaled(int leftScale, int rightScale) {
        int scale = Math.max(leftScale, rightScale);
        return (a, i, b, j) -> {
            long left = Unscaled.rescale(Unscaled.small(a, i), scale - leftScale);
            long right = Unscaled.rescale(Unscaled.small(b, j), scale - rightScale);
            if (left != Unscaled.TOO_LARGE && right != Unscaled.TOO_LARGE) {
                return Long.compare(left, right);
            }
            // Of two integers, one may be a UInt64 above all signed values.
            if (scale == 0 && a instanceof LongColumn first && b instanceof LongColumn second) {
                int byRange = Boolean.compare(isAboveSigned(first, i), isAboveSigned(second, j));
                return byRange != 0 ? byRange : Long.compare(longAt(a, i), longAt(b, j));
            }
            return Unscaled.toBigDecimal(a, i).compareTo(Unscaled.toBigDecimal(b, j));
        };
    }

    private static boolean isAboveSigned(LongColumn column, int row) {
        return column.isUnsigned64() && column.values()[row] < 0;
    }

    private static int compareExactly(LongColumn integers, int row, double right) {
        int rounded = compareDoubles(Unscaled.toDouble(integers, row), right);
        if (rounded != 0) {
            return rounded;
        }
        // The double is whole, and within rounding of the integer.
        if (right >= (integers.isUnsigned64() ? 0x1p64 : 0x1p63)) {
            return -1;
        }
        long whole = right >= 0x1p63 ? (long) (right - 0x1p64) : (long) right;
        return Long.signum(integers.values()[row] - whole);
    }

    private static int compareDoubles(double left, double right) {
        if (left < right) {
            return -1;
        }
        if (left > right) {
            return 1;
        }
        return left == right ? 0 : Ordering.UNORDERED;
    }

    /** A FixedString equals the string that it was padded from. */
    private static int comparePadded(BytesColumn left, int leftRow, BytesColumn right, int rightRow) {
        return Integer.signum(Arrays.compareUnsigned(
                left.bytes(),
                left.offsets()[leftRow],
                unpaddedEnd(left, leftRow),
                right.bytes(),
                right.offsets()[rightRow],
                unpaddedEnd(right, rightRow)));
    }

    private static int unpaddedEnd(BytesColumn column, int row) {
        int end = column.offsets()[row + 1];
        while (end > column.offsets()[row] && column.bytes()[end - 1] == 0) {
            end--;
        }
        return end;
    }

    private static Ordering nullsLast(Ordering values) {
        return (a, i, b, j) -> a.isNull(i) || b.isNull(j)
                ? Boolean.compare(a.isNull(i), b.isNull(j))
                : values.compare(Vectors.withoutNulls(a), i, Vectors.withoutNulls(b), j);
    }

    private static @Nullable Ordering tuples(TupleType left, TupleType right, ZoneId zone) {
        if (left.elements().size() != right.elements().size()) {
            return null;
        }
        List<Ordering> elements = new ArrayList<>();
        for (int k = 0; k < left.elements().size(); k++) {
            Ordering element = between(left.elements().get(k), right.elements().get(k), zone);
            if (element == null) {
                return null;
            }
            elements.add(element);
        }
        return (a, i, b, j) -> {
            int outcome = 0;
            for (int k = 0; k < elements.size() && outcome == 0; k++) {
                outcome = compareNested(
                        elements.get(k),
                        ((TupleColumn) a).elements().get(k),
                        i,
                        ((TupleColumn) b).elements().get(k),
                        j);
            }
            return outcome;
        };
    }

    private static Ordering arrays(Ordering elements) {
        return (a, i, b, j) -> {
            ArrayColumn left = (ArrayColumn) a;
            ArrayColumn right = (ArrayColumn) b;
            int outcome = 0;
            for (int k = 0; k < Math.min(left.length(i), right.length(j)) && outcome == 0; k++) {
                outcome = compareNested(
                        elements, left.elements(), left.offsets()[i] + k, right.elements(), right.offsets()[j] + k);
            }
            return outcome != 0 ? outcome : Integer.compare(left.length(i), right.length(j));
        };
    }

    private static int compareNested(Ordering ordering, Column left, int leftRow, Column right, int rightRow) {
        int outcome = ordering.compare(left, leftRow, right, rightRow);
        return outcome == Ordering.UNORDERED ? Boolean.compare(isNaN(left, leftRow), isNaN(right, rightRow)) : outcome;
    }

    private static boolean isNaN(Column column, int row) {
        return Vectors.withoutNulls(column) instanceof DoubleColumn doubles && Double.isNaN(doubles.values()[row]);
    }

    private static long longAt(Column column, int row) {
        return ((LongColumn) column).values()[row];
    }

    private static double doubleAt(Column column, int row) {
        return ((DoubleColumn) column).values()[row];
    }
}
