package dev.pando.query.internal.function.cast;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.type.ArrayType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.EnumType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.IpType;
import dev.pando.core.type.LowCardinalityType;
import dev.pando.core.type.MapType;
import dev.pando.core.type.NothingType;
import dev.pando.core.type.NullableType;
import dev.pando.core.type.TupleType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Vectors;
import dev.pando.query.internal.value.Zone;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the narrowest type that holds all the values of several types. */
public final class CommonType {
    private CommonType() {}

    /** Fails with NO_COMMON_TYPE if there is none. */
    public static DataType of(List<DataType> types) {
        if (types.stream().distinct().count() == 1) {
            return types.get(0);
        }
        DataType common = ofValues(types.stream()
                .map(DataType::nonNull)
                .filter(type -> type != NothingType.NOTHING)
                .distinct()
                .toList());
        boolean isNullable = types.stream().anyMatch(DataType::isNullable);
        if (common == null || (isNullable && !NullableType.canHold(common))) {
            throw new PandoException(ErrorCode.NO_COMMON_TYPE, "No type holds all the values of " + types);
        }
        DataType result = isNullable ? Types.nullable(common) : common;
        return types.stream().allMatch(LowCardinalityType.class::isInstance) && LowCardinalityType.canHold(result)
                ? Types.lowCardinality(result)
                : result;
    }

    /** Like {@link #of}, but a UInt64 constant that fits an Int64 may meet signed integers. */
    public static DataType ofExpressions(List<Expression> expressions) {
        boolean anySigned = expressions.stream()
                .anyMatch(value -> value.type().nonNull() instanceof IntegerType integer && integer.isSigned());
        return of(expressions.stream()
                .map(value -> anySigned
                                && value instanceof Expression.Constant constant
                                && constant.type() == IntegerType.UINT64
                                && Vectors.firstLong(constant.value()) >= 0
                        ? Types.INT64
                        : value.type())
                .toList());
    }

    private static @Nullable DataType ofValues(List<DataType> types) {
        if (types.size() <= 1) {
            return types.isEmpty() ? NothingType.NOTHING : types.get(0);
        }
        if (types.stream().allMatch(ArrayType.class::isInstance)) {
            return Types.array(ofParts(types, ArrayColumn::elementType));
        }
        if (types.stream().allMatch(MapType.class::isInstance)) {
            return Types.map(
                    ofParts(types, type -> ((MapType) type).key()), ofParts(types, type -> ((MapType) type).value()));
        }
        if (types.stream().allMatch(TupleType.class::isInstance)) {
            return ofTuples(types);
        }
        if (types.stream().allMatch(type -> Kinds.isString(type) || type instanceof EnumType)
                && types.stream().anyMatch(Kinds::isString)) {
            return Types.STRING;
        }
        if (types.stream().allMatch(Kinds::isDateOrTime)) {
            return ofTimes(types);
        }
        if (types.stream().allMatch(IpType.class::isInstance)) {
            return Types.IPV6;
        }
        if (types.stream().allMatch(Kinds::isNumber)
                && types.stream().anyMatch(DecimalType.class::isInstance)
                && types.stream().anyMatch(FloatType.class::isInstance)) {
            return Types.FLOAT64;
        }
        if (types.stream().allMatch(type -> type instanceof DecimalType || type instanceof IntegerType)
                && types.stream().anyMatch(DecimalType.class::isInstance)) {
            return ofDecimals(types);
        }
        return types.stream().allMatch(type -> Kinds.isNativeNumber(type) || type instanceof EnumType)
                ? ofNumbers(types)
                : null;
    }

    private static DataType ofParts(List<DataType> types, UnaryOperator<DataType> part) {
        return of(types.stream().map(part).toList());
    }

    private static @Nullable DataType ofTuples(List<DataType> types) {
        TupleType first = (TupleType) types.get(0);
        if (types.stream()
                .anyMatch(type ->
                        ((TupleType) type).elements().size() != first.elements().size())) {
            return null;
        }
        boolean sameNames =
                types.stream().allMatch(type -> ((TupleType) type).names().equals(first.names()));
        return new TupleType(
                IntStream.range(0, first.elements().size())
                        .mapToObj(i -> ofParts(
                                types, type -> ((TupleType) type).elements().get(i)))
                        .toList(),
                sameNames ? first.names() : List.of());
    }

    private static DataType ofTimes(List<DataType> types) {
        List<DataType> times = types.stream().filter(Kinds::isTime).toList();
        if (times.isEmpty()) {
            return Types.DATE32;
        }
        Optional<DataType> finest =
                times.stream().filter(DateTime64Type.class::isInstance).max(Comparator.comparingInt(Kinds::scale));
        return finest.orElse(
                types.contains(Types.DATE32) ? new DateTime64Type(0, Zone.namedBy(times.get(0))) : times.get(0));
    }

    private static @Nullable DataType ofDecimals(List<DataType> types) {
        int scale = types.stream().mapToInt(Kinds::scale).max().orElseThrow();
        int bits = 32;
        int digits = scale;
        for (DataType type : types) {
            if (type instanceof IntegerType integer) {
                long greatest = -1L >>> (64 - integer.bits() + (integer.isSigned() ? 1 : 0));
                digits =
                        Math.max(digits, scale + Long.toUnsignedString(greatest).length());
            } else {
                bits = Math.max(bits, Kinds.bits(type));
            }
        }
        while (bits < 128 && Kinds.decimal(bits, 0).precision() < digits) {
            bits *= 2;
        }
        return digits > DecimalType.MAX_PRECISION ? null : Kinds.decimal(bits, scale);
    }

    private static @Nullable DataType ofNumbers(List<DataType> types) {
        int signedBits = 0;
        int unsignedBits = 0;
        int floatBits = 0;
        for (DataType type : types) {
            if (type instanceof FloatType) {
                floatBits = Math.max(floatBits, Kinds.bits(type));
            } else if (Kinds.storage(type).isSigned()) {
                signedBits = Math.max(signedBits, Kinds.bits(type));
            } else {
                unsignedBits = Math.max(unsignedBits, Kinds.bits(type));
            }
        }
        if (floatBits > 0) {
            int bits = Math.max(floatBits, 2 * Math.max(signedBits, unsignedBits));
            return bits > 64 ? null : (bits == 64 ? Types.FLOAT64 : Types.FLOAT32);
        }
        int bits = signedBits == 0 ? unsignedBits : Math.max(signedBits, 2 * unsignedBits);
        return bits > 64 ? null : IntegerType.of(bits, signedBits > 0);
    }
}
