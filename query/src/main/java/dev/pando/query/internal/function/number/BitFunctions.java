package dev.pando.query.internal.function.number;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.IpType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Longs;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Vectors;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;

/** Operations on the bits of integers. */
public final class BitFunctions {
    private BitFunctions() {}

    public static void declare(Registry registry) {
        registry.define("bitAnd", 2, 2, arguments -> pairwise(arguments, (a, b) -> a & b));
        registry.define("bitOr", 2, 2, arguments -> pairwise(arguments, (a, b) -> a | b));
        registry.define("bitXor", 2, 2, arguments -> pairwise(arguments, (a, b) -> a ^ b));
        registry.define("bitShiftLeft", 2, 2, arguments -> shift(arguments, (a, b) -> a << b));
        registry.define(
                "bitShiftRight",
                2,
                2,
                arguments -> shift(arguments, integer(arguments, 0).isSigned() ? (a, b) -> a >> b : (a, b) -> a >>> b));
        registry.define("bitNot", 1, 1, arguments -> {
            IntegerType type = Kinds.storage(arguments.requireInteger(0));
            return Binding.ofLongs(type, value -> type.wrap(~value));
        });
        registry.define("bitCount", 1, 1, arguments -> {
            IntegerType unsigned = IntegerType.of(arguments.requireInteger(0).bits(), false);
            return Binding.ofLongs(Types.UINT8, value -> Long.bitCount(unsigned.wrap(value)));
        });
        registry.define("bitTest", 2, 2, BitFunctions::test);
        registry.rewrite("bitTestAll", 2, Registry.MANY, arguments -> testEach(arguments, "least"));
        registry.rewrite("bitTestAny", 2, Registry.MANY, arguments -> testEach(arguments, "greatest"));
        registry.formula("bitHammingDistance(a, b)", "bitCount(bitXor(toInt64(a), toInt64(b)))");
        registry.define("bitRotateLeft", 2, 2, arguments -> rotate(arguments, 1));
        registry.define("bitRotateRight", 2, 2, arguments -> rotate(arguments, -1));
        registry.define("byteSwap", 1, 1, arguments -> {
                    IntegerType type = Kinds.storage(arguments.requireInteger(0));
                    return Binding.ofLongs(
                            type, value -> type.wrap(Long.reverseBytes(value) >>> (Long.SIZE - type.bits())));
                })
                .anyCase();
        registry.define(
                "bitPositionsToArray",
                1,
                1,
                arguments -> setBits(arguments, IntegerType.UINT64, Long::numberOfTrailingZeros));
        registry.define(
                "bitmaskToArray",
                1,
                1,
                arguments -> setBits(arguments, arguments.requireInteger(0), Long::lowestOneBit));
        registry.formula("bitmaskToList(mask)", "arrayStringConcat(bitmaskToArray(mask), ',')")
                .keepingNulls();
    }

    private static IntegerType integer(Arguments arguments, int index) {
        return arguments.type(index) == IpType.IPV4 ? IntegerType.UINT32 : arguments.requireInteger(index);
    }

    private static Binding pairwise(Arguments arguments, LongBinaryOperator operator) {
        IntegerType left = integer(arguments, 0);
        IntegerType right = integer(arguments, 1);
        IntegerType type = IntegerType.of(Math.max(left.bits(), right.bits()), left.isSigned() || right.isSigned());
        return Binding.ofLongPairs(type, (a, b) -> type.wrap(operator.applyAsLong(a, b)));
    }

    private static Binding shift(Arguments arguments, LongBinaryOperator operator) {
        int bits = integer(arguments, 0).bits();
        boolean mayBeNegative = arguments.requireInteger(1).isSigned();
        return pairwise(arguments, (value, distance) -> {
                    if (distance < 0 && mayBeNegative) {
                        throw arguments.error(ErrorCode.ARGUMENT_OUT_OF_BOUND, "cannot shift by " + distance);
                    }
                    return distance < 0 || distance > Math.min(bits, 63) ? 0 : operator.applyAsLong(value, distance);
                })
                .failingIf(mayBeNegative);
    }

    private static Binding test(Arguments arguments) {
        int bits = arguments.requireInteger(0).bits();
        arguments.requireInteger(1);
        return Binding.ofLongPairs(Types.UINT8, (value, bit) -> {
                    if (bit < 0 || bit >= bits) {
                        throw arguments.error(
                                ErrorCode.PARAMETER_OUT_OF_BOUND, "finds no bit " + bit + " among " + bits);
                    }
                    return (value >>> bit) & 1;
                })
                .failingIf(true);
    }

    private static Expression testEach(Arguments arguments, String combiner) {
        return arguments
                .resolver()
                .call(
                        combiner,
                        arguments.all().stream()
                                .skip(1)
                                .map(bit -> arguments.call("bitTest", arguments.get(0), bit))
                                .toList());
    }

    private static Binding rotate(Arguments arguments, int direction) {
        int bits = Math.max(
                arguments.requireInteger(0).bits(), arguments.requireInteger(1).bits());
        IntegerType unsigned = IntegerType.of(bits, false);
        return pairwise(arguments, (value, distance) -> {
            int left = (int) (direction * distance) & (bits - 1);
            return (value << left) | (unsigned.wrap(value) >>> ((bits - left) & (bits - 1)));
        });
    }

    private static Binding setBits(Arguments arguments, IntegerType element, LongUnaryOperator ofLowest) {
        IntegerType unsigned = IntegerType.of(arguments.requireInteger(0).bits(), false);
        return Binding.total(Types.array(element), operands -> {
            Longs masks = operands.longs(0);
            return Vectors.arrays(Types.array(element), operands.rows(), (row, bits) -> {
                for (long rest = unsigned.wrap(masks.get(row)); rest != 0; rest &= rest - 1) {
                    ((LongColumn.Builder) bits).append(element.wrap(ofLowest.applyAsLong(rest)));
                }
            });
        });
    }
}
