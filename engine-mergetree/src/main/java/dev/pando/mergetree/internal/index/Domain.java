package dev.pando.mergetree.internal.index;

import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.type.AggregateFunctionType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.EnumType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.IpType;
import dev.pando.core.type.NothingType;
import dev.pando.core.type.Representation;
import java.util.Optional;

/** The ends of the types that have them, and the steps between neighbouring values. Types are not Nullable. */
final class Domain {
    private Domain() {}

    /** Returns whether ranges of this type mean to its comparisons what they mean to the order of a key. */
    static boolean isOrdered(DataType type) {
        return switch (type.representation()) {
            case LONG, DOUBLE, WIDE, BYTES -> !(type instanceof AggregateFunctionType || type instanceof NothingType);
            case NULLABLE, ARRAY, TUPLE -> false;
        };
    }

    /** Returns whether {@link #neighbour} knows this type. */
    static boolean isDiscrete(DataType type) {
        return type.representation() == Representation.LONG || type.representation() == Representation.DOUBLE;
    }

    /** Returns the greatest or the least value of a type, if that is known. */
    static Optional<Value> end(DataType type, boolean greatest) {
        if (type instanceof FloatType) {
            return Optional.of(valueOf(type, greatest ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY));
        }
        if (type instanceof EnumType names) {
            return Optional.of(valueOf(type, (long) names.elements()
                    .get(greatest ? names.elements().size() - 1 : 0)
                    .value()));
        }
        return integerHolding(type).map(integer -> {
            long least = integer.isSigned() ? -1L << (integer.bits() - 1) : 0;
            return valueOf(type, greatest ? integer.wrap(least - 1) : least);
        });
    }

    /** Returns the next value above or below one of a discrete type, or nothing at the type's end. */
    static Optional<Value> neighbour(Value value, boolean above) {
        DataType type = value.column().type();
        if (end(type, above).filter(end -> end.compareTo(value) == 0).isPresent()) {
            return Optional.empty();
        }
        if (value.column() instanceof DoubleColumn doubles) {
            double number = doubles.values()[value.row()];
            double direction = above ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
            return Optional.of(valueOf(
                    type,
                    type == FloatType.FLOAT32
                            ? Math.nextAfter((float) number, direction)
                            : Math.nextAfter(number, direction)));
        }
        long number = ((LongColumn) value.column()).values()[value.row()];
        int step = above ? 1 : -1;
        return Optional.of(valueOf(
                type,
                type instanceof EnumType names
                        ? names.elements().get(names.positionOf(number) + step).value()
                        : number + step));
    }

    private static Optional<IntegerType> integerHolding(DataType type) {
        if (type instanceof IntegerType integer) {
            return Optional.of(integer);
        }
        if (type == DateType.DATE) {
            return Optional.of(IntegerType.UINT16);
        }
        return type instanceof DateTimeType || type == IpType.IPV4 ? Optional.of(IntegerType.UINT32) : Optional.empty();
    }

    private static Value valueOf(DataType type, long number) {
        return new Value(new LongColumn(type, new long[] {number}), 0);
    }

    private static Value valueOf(DataType type, double number) {
        return new Value(new DoubleColumn(type, new double[] {number}), 0);
    }
}
