package dev.pando.query.internal.function.cast;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.EnumType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Doubles;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Unscaled;
import dev.pando.query.internal.function.kernel.Vectors;
import java.math.BigDecimal;
import java.util.Map;
import java.util.stream.Collectors;

/** Conversions to numbers, enums, intervals and IPv4, from any type that is a number underneath. */
final class NumberCasts {
    private NumberCasts() {}

    static Binding between(DataType from, DataType to) {
        if (to instanceof FloatType) {
            return Binding.ofDoubles(to, value -> value).increasing();
        }
        if (to instanceof DecimalType) {
            return from instanceof FloatType ? scaleFloats(to) : rescale(from, to);
        }
        if (to instanceof EnumType enumType) {
            return toEnum(from, enumType);
        }
        if (to == IntegerType.BOOL) {
            return Binding.total(to, operands -> {
                Doubles values = operands.doubles(0);
                return operands.mapRows(to, row -> values.get(row) == 0 ? 0 : 1);
            });
        }
        if (from instanceof FloatType) {
            return truncateFloats(to);
        }
        if (from instanceof DecimalType || from instanceof DateTime64Type) {
            return rescale(from, to);
        }
        IntegerType source = Kinds.storage(from);
        IntegerType target = Kinds.storage(to);
        boolean widens =
                source == target || (source.bits() < target.bits() && (target.isSigned() || !source.isSigned()));
        return widens ? Binding.identity(to) : Binding.rising(to, value -> value);
    }

    private static Binding truncateFloats(DataType to) {
        IntegerType target = Kinds.storage(to);
        double least = target.isSigned() ? -Math.scalb(1.0, target.bits() - 1) : 0;
        double end = least + Math.scalb(1.0, target.bits());
        return Binding.fallible(to, operands -> {
                    Doubles values = operands.doubles(0);
                    return operands.mapRows(to, row -> truncate(values.get(row), target));
                })
                .increasingIf((low, high) -> Vectors.toDoubles(low)[0] >= least && Vectors.toDoubles(high)[0] < end);
    }

    /** Out of range, this gives what x86 gives ClickHouse: the least value of the register, cut to the type. */
    private static long truncate(double value, IntegerType target) {
        if (!Double.isFinite(value)) {
            throw new PandoException(ErrorCode.CANNOT_CONVERT_TYPE, "Cannot convert inf or nan to " + target);
        }
        if (target == IntegerType.UINT64 && value >= 0x1p63) {
            return value >= 0x1p64 ? -1 : (long) (value - 0x1p64);
        }
        long least = target.bits() == 64 || target == IntegerType.UINT32 ? Long.MIN_VALUE : Integer.MIN_VALUE;
        return target.wrap(Math.abs(value) >= -(double) least ? least : (long) value);
    }

    private static Binding scaleFloats(DataType to) {
        double factor = Unscaled.power(Kinds.scale(to));
        return increasingUnlessFailing(Binding.fallible(to, operands -> {
            Doubles values = operands.doubles(0);
            boolean single = operands.raw(0).type() == FloatType.FLOAT32;
            ColumnBuilder results = ColumnBuilder.of(to, operands.rows());
            for (int row = 0; row < operands.rows(); row++) {
                double scaled = single ? (float) values.get(row) * (float) factor : values.get(row) * factor;
                if (Math.abs(scaled) < 0x1p63) {
                    Unscaled.append(results, (long) scaled);
                } else if (Double.isFinite(scaled)) {
                    Unscaled.append(results, new BigDecimal(scaled).toBigInteger());
                } else {
                    throw Unscaled.overflow(to);
                }
            }
            return results.build();
        }));
    }

    /** Moves the point of integers, decimals or ticks. Digits that are dropped are cut off, not rounded. */
    static Binding rescale(DataType from, DataType to) {
        int digits = Kinds.scale(to) - Kinds.scale(from);
        return increasingUnlessFailing(
                Unscaled.map(to, value -> Unscaled.rescale(value, digits), value -> Unscaled.rescale(value, digits)));
    }

    /** These conversions fail only past some magnitude, so the ends of a range speak for all of it. */
    private static Binding increasingUnlessFailing(Binding binding) {
        return binding.increasingIf((low, high) -> {
            try {
                return binding.apply(low).compare(0, binding.apply(high), 0) <= 0;
            } catch (PandoException overflow) {
                return false;
            }
        });
    }

    private static Binding toEnum(DataType from, EnumType to) {
        if (from instanceof EnumType source) {
            Map<String, Integer> values =
                    to.elements().stream().collect(Collectors.toMap(EnumType.Element::name, EnumType.Element::value));
            for (EnumType.Element element : source.elements()) {
                if (values.getOrDefault(element.name(), element.value()) != element.value()) {
                    throw new PandoException(
                            ErrorCode.CANNOT_CONVERT_TYPE,
                            "Cannot convert to %s, which changes the value of %s".formatted(to, element));
                }
            }
            if (source.elements().stream().allMatch(element -> to.positionOf(element.value()) >= 0)) {
                return Binding.identity(to);
            }
        }
        Binding checked = Binding.ofLongs(to, value -> {
            if (to.positionOf(value) < 0) {
                throw new PandoException(ErrorCode.UNKNOWN_ELEMENT_OF_ENUM, "Unknown element " + value + " for " + to);
            }
            return value;
        });
        return Casts.chain(between(from, IntegerType.INT64), checked.failingIf(true));
    }
}
