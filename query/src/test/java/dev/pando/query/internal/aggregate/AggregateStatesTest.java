package dev.pando.query.internal.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.PandoException;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Block;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.expression.AggregateFunction;
import dev.pando.core.type.AggregateFunctionType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Types;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks for every aggregate function that splitting its rows, by any route, leaves its result alone. */
class AggregateStatesTest {
    private static final int ROWS = 60;
    private static final int GROUPS = 3;
    private static final DataType NUMBERS = Types.array(Types.UINT8);

    private static final DataType BITMAP = new AggregateFunctionType("groupBitmap", List.of(Types.UINT8));

    /** A function is called with the first of these that it takes. */
    private static final List<String> PARAMETERS = List.of("", "(0.25, 1)", "(3)", "('(?1).*(?2)')");

    private static final List<List<DataType>> ARGUMENTS = List.of(
            List.of(Types.UINT8),
            List.of(Types.UINT8, Types.UINT8, Types.UINT8),
            List.of(Types.UINT8, Types.UINT8),
            List.of(NUMBERS),
            List.of(NUMBERS, NUMBERS),
            List.of(BITMAP));

    static Stream<String> names() {
        return Stream.concat(
                AggregateFunctions.names().stream()
                        .flatMap(name -> AggregateFunctions.mainName(name).stream())
                        .distinct(),
                Stream.of("uniqForEach", "avgDistinct", "maxIf", "sumResample(0, 4, 2)"));
    }

    @ParameterizedTest
    @MethodSource("names")
    void mergedAndAbsorbedStatesGiveTheResultOfAllRows(String name) {
        AggregateFunction function = bind(name);
        Random random = new Random(7);
        Block rows = new Block(
                function.stateType().arguments().stream()
                        .map(type -> column(type, random))
                        .toList(),
                ROWS);
        Column whole = fill(function, rows, 0, ROWS).results(0, GROUPS);

        int[] sameGroups = IntStream.range(0, GROUPS).toArray();
        AggregateFunction.Accumulator merged = fill(function, rows, 0, 0);
        merged.merge(sameGroups, fill(function, rows, 0, 0).states(0, GROUPS));
        merged.merge(sameGroups, fill(function, rows, 0, 21).states(0, GROUPS));
        merged.absorb(fill(function, rows, 21, 42), sameGroups, sameGroups);
        merged.merge(sameGroups, fill(function, rows, 42, ROWS).states(0, GROUPS));

        Column split = merged.results(0, GROUPS);
        for (int group = 0; group < GROUPS; group++) {
            if (whole.get(group) instanceof Double expected) {
                assertThat((Double) split.get(group)).isCloseTo(expected, Offset.offset(1e-9));
            } else {
                assertThat(split.get(group)).isEqualTo(whole.get(group));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"uniq, 300000, 0.01", "quantile(0.9), 270000, 0.02", "quantileTDigest(0.9), 270000, 0.005"})
    void sketchesStaySmallAndCloseOverMergedParts(String name, double exact, double error) {
        AggregateFunction function = AggregateFunctions.resolve(name, List.of(Types.UINT64));
        AggregateFunction.Accumulator merged = over(function, 0, 1000);
        merged.merge(new int[1], over(function, 1000, 100_000).states(0, 1));
        merged.merge(new int[1], over(function, 100_000, 300_000).states(0, 1));

        assertThat(((Number) merged.results(0, 1).get(0)).doubleValue()).isCloseTo(exact, Offset.offset(exact * error));
        assertThat(merged.variableBytes()).isBetween(1000L, 600_000L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"uniqExact", "groupArray", "quantileExact", "topK", "sumDistinct", "groupArraySorted(10000)"})
    void statesThatGrowReportTheirMemory(String name) {
        assertThat(over(AggregateFunctions.resolve(name, List.of(Types.UINT64)), 0, 10_000)
                        .variableBytes())
                .isBetween(80_000L, 2_000_000L);
    }

    @Test
    void stateOfAnotherVersionIsRefused() {
        AggregateFunction.Accumulator sketch = over(AggregateFunctions.resolve("uniq", List.of(Types.UINT64)), 0, 3);
        BytesColumn newer = sketch.states(0, 1);
        newer.bytes()[0]++;

        assertThatThrownBy(() -> sketch.merge(new int[1], newer)).hasMessageContaining("version of aggregate states");
    }

    private static AggregateFunction bind(String name) {
        for (String parameters : PARAMETERS) {
            for (List<DataType> arguments : ARGUMENTS) {
                try {
                    return AggregateFunctions.resolve(name + parameters, arguments);
                } catch (PandoException takesOthers) {
                    // The next are tried.
                }
            }
        }
        throw new AssertionError(name + " takes none of the test's arguments");
    }

    private static Column column(DataType type, Random random) {
        if (type.equals(BITMAP)) {
            AggregateFunction.Accumulator bitmaps = AggregateFunctions.resolve(
                            "groupBitmapStateArray", List.of(NUMBERS))
                    .newAccumulator();
            bitmaps.ensureGroups(ROWS);
            bitmaps.add(IntStream.range(0, ROWS).toArray(), Block.of(column(NUMBERS, random)));
            return bitmaps.results(0, ROWS);
        }
        int width = type.equals(NUMBERS) ? 2 : 1;
        Column numbers = new LongColumn(
                Types.UINT8, random.longs((long) ROWS * width, 0, 6).toArray());
        return width == 1
                ? numbers
                : new ArrayColumn(
                        type,
                        numbers,
                        IntStream.rangeClosed(0, ROWS).map(row -> row * width).toArray(),
                        ROWS);
    }

    private static AggregateFunction.Accumulator fill(AggregateFunction function, Block rows, int from, int to) {
        AggregateFunction.Accumulator accumulator = function.newAccumulator();
        accumulator.ensureGroups(GROUPS);
        accumulator.add(IntStream.range(from, to).map(row -> row % GROUPS).toArray(), rows.slice(from, to));
        return accumulator;
    }

    private static AggregateFunction.Accumulator over(AggregateFunction function, long from, long to) {
        AggregateFunction.Accumulator accumulator = function.newAccumulator();
        accumulator.ensureGroups(1);
        accumulator.addAll(
                0,
                Block.of(new LongColumn(Types.UINT64, LongStream.range(from, to).toArray())));
        return accumulator;
    }
}
