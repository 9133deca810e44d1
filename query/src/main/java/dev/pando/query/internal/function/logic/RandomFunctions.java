package dev.pando.query.internal.function.logic;

import dev.pando.core.column.Column;
import dev.pando.core.column.WideColumn;
import dev.pando.core.internal.seam.Scheduler;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.hash.IntegerHashes;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Declaration;
import dev.pando.query.internal.function.kernel.Declaration.Trait;
import dev.pando.query.internal.function.kernel.Limits;
import dev.pando.query.internal.function.kernel.Longs;
import dev.pando.query.internal.function.kernel.Operands;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Vectors;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Draws random values. A last, optional argument only makes two calls differ, so that they are not computed as one. */
public final class RandomFunctions {
    private RandomFunctions() {}

    /** Makes a block's values. */
    private interface Draw {
        Column apply(Operands operands, RandomGenerator random);
    }

    /** Draws one number, given two parameters. */
    private interface Distribution {
        double draw(RandomGenerator random, double first, double second);
    }

    /** Mixes a counter, as SplitMix64 does. */
    private static final class Sequence implements RandomGenerator {
        private long counter;

        Sequence(long seed) {
            counter = seed;
        }

        @Override
        public long nextLong() {
            counter += 0x9E37_79B9_7F4A_7C15L;
            return IntegerHashes.mix(counter);
        }
    }

    public static void declare(Registry registry) {
        define(
                        registry,
                        "rand",
                        0,
                        arguments -> bind(
                                arguments,
                                Types.UINT32,
                                (operands, random) -> operands.mapRows(Types.UINT32, row -> random.nextLong() >>> 32)))
                .anyCase()
                .alias("rand32");
        define(
                registry,
                "rand64",
                0,
                arguments -> bind(
                        arguments,
                        Types.UINT64,
                        (operands, random) -> operands.mapRows(Types.UINT64, row -> random.nextLong())));
        define(registry, "randConstant", 0, arguments -> {
            long value = IntegerHashes.mix(arguments.resolver().now().hashCode()) >>> 32;
            return Binding.total(Types.UINT32, operands -> operands.mapRows(Types.UINT32, row -> value));
        });
        distribution(registry, "randCanonical", 0, (random, first, second) -> random.nextDouble());
        distribution(registry, "randUniform", 2, (random, low, high) -> low + (high - low) * random.nextDouble());
        distribution(registry, "randNormal", 2, (random, mean, deviation) -> mean + deviation * random.nextGaussian());
        distribution(
                registry,
                "randLogNormal",
                2,
                (random, mean, deviation) -> Math.exp(mean + deviation * random.nextGaussian()));
        distribution(registry, "randExponential", 1, (random, rate, unused) -> random.nextExponential() / rate);
        registry.formula("randBernoulli(p, salt = 0)", "randCanonical(('randBernoulli', p, salt)) < p");
        define(registry, "randomString", 1, arguments -> strings(arguments, 0, 256));
        define(registry, "randomPrintableASCII", 1, arguments -> strings(arguments, ' ', 127));
        registry.formula("randomFixedString(size)", "toFixedString(randomString(size), size)");
        define(registry, "generateUUIDv4", 0, arguments -> uuids(arguments, 4));
        define(registry, "generateUUIDv7", 0, arguments -> uuids(arguments, 7));
        registry.formula("arrayShuffle(a)", "arraySort(x -> rand64(x), a)").anyCase();
        registry.formula("arrayRandomSample(a, size)", "arraySlice(arrayShuffle(a), 1, size)");
    }

    private static Declaration define(Registry registry, String name, int parameters, Declaration.Binder binder) {
        return registry.define(name, parameters, parameters + 1, binder).with(Trait.RANDOM, Trait.SEES_NULLS);
    }

    /** One number from the scheduler seeds a block. */
    private static Binding bind(Arguments arguments, DataType type, Draw draw) {
        Scheduler scheduler = arguments.resolver().scheduler();
        return Binding.total(type, operands -> draw.apply(operands, new Sequence(scheduler.randomLong())));
    }

    private static void distribution(Registry registry, String name, int parameters, Distribution distribution) {
        define(registry, name, parameters, arguments -> {
            double[] values = new double[2];
            for (int i = 0; i < parameters; i++) {
                arguments.requireNumber(i);
                values[i] = Vectors.toDoubles(arguments.constant(i))[0];
            }
            return bind(
                    arguments,
                    Types.FLOAT64,
                    (operands, random) ->
                            operands.mapDoubles(Types.FLOAT64, row -> distribution.draw(random, values[0], values[1])));
        });
    }

    private static Binding strings(Arguments arguments, int first, int end) {
        arguments.requireInteger(0);
        return bind(arguments, Types.STRING, (operands, random) -> {
                    Longs lengths = operands.longs(0);
                    Limits.checkBytes(IntStream.range(0, operands.rows())
                            .mapToLong(row -> lengths.get(row) < 0
                                    ? Integer.MAX_VALUE
                                    : Math.min(Integer.MAX_VALUE, lengths.get(row)))
                            .sum());
                    return operands.mapStrings((row, out) -> {
                        for (long i = lengths.get(row); i > 0; i--) {
                            out.writeByte(random.nextInt(first, end));
                        }
                    });
                })
                .failingIf(true);
    }

    /** Version 7 starts with the time at which the query did. */
    private static Binding uuids(Arguments arguments, int version) {
        long time = arguments.resolver().now().toEpochMilli() << 16;
        return bind(arguments, Types.UUID, (operands, random) -> {
            WideColumn.Builder results = new WideColumn.Builder(Types.UUID, operands.rows());
            for (int row = 0; row < operands.rows(); row++) {
                long high = version == 7 ? time | (random.nextLong() & 0xFFF) : random.nextLong() & ~0xF000L;
                results.append(high | (version << 12), (random.nextLong() >>> 2) | Long.MIN_VALUE);
            }
            return results.build();
        });
    }
}
