package dev.pando.query.internal.aggregate;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Vectors;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Declares the functions of events and intervals over time. */
final class Sequences {
    private static final int MOST_CONDITIONS = 32;
    private static final List<String> FUNNEL_MODES = List.of("strict_deduplication", "strict_order", "strict_increase");

    private Sequences() {}

    /** Rows in order of time. Bit n of an event is set if it meets condition n, counted from 0. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared or printed.
    record Events(long[] times, long[] conditions) {
        static Events of(Block rows) {
            Block sorted = rows.take(Results.ascending(rows.column(0)), rows.rowCount());
            long[] conditions = new long[rows.rowCount()];
            for (int i = 1; i < sorted.columnCount(); i++) {
                boolean[] truth = Vectors.truth(sorted.column(i));
                for (int row = 0; row < truth.length; row++) {
                    conditions[row] |= truth[row] ? 1L << (i - 1) : 0;
                }
            }
            return new Events(((LongColumn) sorted.column(0)).values(), conditions);
        }
    }

    static void declare(Declarations declarations) {
        declarations.declare("windowFunnel", Sequences::funnel);
        declarations.declare("sequenceMatch", call -> matches(call, Types.UINT8, 1));
        declarations.declare("sequenceCount", call -> matches(call, Types.UINT64, Long.MAX_VALUE));
        declarations.declare("retention", Sequences::retention);
        declarations.declare("deltaSum", Sequences::deltaSum);
        declarations.declare("boundingRatio", Sequences::slope);
        declarations.declare("intervalLengthSum", Sequences::coveredLength);
        declarations.declare("maxIntersections", call -> deepestOverlap(call, false));
        declarations.declare("maxIntersectionsPosition", call -> deepestOverlap(call, true));
    }

    private static boolean isFlag(DataType type) {
        return type == Types.UINT8 || type == Types.BOOL;
    }

    private static Signature events(Signature call) {
        return call.arity(2, MOST_CONDITIONS + 1)
                .require(
                        0,
                        1,
                        type -> type instanceof DateTimeType
                                || type == Types.DATE
                                || (type instanceof IntegerType integer && !integer.isSigned()))
                .require(1, call.arguments().size(), Sequences::isFlag);
    }

    private static Aggregate matches(Signature call, DataType type, long most) {
        EventPattern pattern = EventPattern.parse(events(call).parameterCount(1, 1));
        return Collected.of(
                call, type, (rows, results) -> Results.appendLong(pattern.count(Events.of(rows), most), results));
    }

    private static Aggregate funnel(Signature call) {
        long window = events(call).parameterCount(1, FUNNEL_MODES.size() + 1).integer(0);
        List<String> modes = IntStream.range(1, call.parameters().size())
                .mapToObj(call::text)
                .toList();
        if (!FUNNEL_MODES.containsAll(modes)) {
            throw call.badParameters("a window and modes among " + FUNNEL_MODES);
        }
        return Collected.of(
                call,
                Types.UINT8,
                (rows, results) -> Results.appendLong(
                        funnelDepth(Events.of(rows), rows.columnCount() - 1, window, modes), results));
    }

    /** Keeps for each step the latest start of a chain that reached it, since that one has most of its window left. */
    private static int funnelDepth(Events events, int steps, long window, List<String> modes) {
        boolean refusesRepeats = modes.contains("strict_deduplication");
        boolean refusesOthers = modes.contains("strict_order");
        boolean needsLaterTime = modes.contains("strict_increase");
        long[] starts = new long[steps];
        long[] reached = new long[steps];
        int depth = 0;
        int count = events.conditions().length;
        for (int first = 0, end = 0; first < count && depth < steps; first = end) {
            long time = events.times()[first];
            while (end < count && events.times()[end] == time) {
                end++;
            }
            // Events of one instant are taken in the order of the steps, after those that are no step.
            for (int step = -1; step < steps; step++) {
                for (int i = first; i < end; i++) {
                    if (step < 0 ? events.conditions()[i] != 0 : (events.conditions()[i] >> step & 1) == 0) {
                        continue;
                    }
                    if ((refusesOthers && depth > 0 && (step < 0 || step > depth))
                            || (refusesRepeats && step > 0 && step < depth)) {
                        return depth;
                    }
                    if (step == 0
                            || (step > 0
                                    && step <= depth
                                    && time - starts[step - 1] <= window
                                    && (!needsLaterTime || reached[step - 1] < time))) {
                        starts[step] = step == 0 ? time : starts[step - 1];
                        reached[step] = time;
                        depth = Math.max(depth, step + 1);
                    }
                }
            }
        }
        return depth;
    }

    private static Aggregate retention(Signature call) {
        int count = call.withoutParameters()
                .arity(2, MOST_CONDITIONS)
                .require(0, call.arguments().size(), Sequences::isFlag)
                .arguments()
                .size();
        Aggregate anySet = TupleStates.of(Collections.nCopies(
                count, Sums.bitwise(call.with(call.name(), List.of(Types.UINT8)), (left, right) -> left | right, 0)));
        return anySet.wrap(Types.array(Types.UINT8), states -> new GroupStates.Wrapper(states) {
            @Override
            void appendResult(int group, ColumnBuilder results) {
                TupleColumn.Builder flags = new TupleColumn.Builder(anySet.resultType(), 1);
                states.appendResult(group, flags);
                long[] seen = flags.build().elements().stream()
                        .mapToLong(Vectors::firstLong)
                        .toArray();
                Results.appendArray(
                        new LongColumn(
                                Types.UINT8,
                                Arrays.stream(seen)
                                        .map(flag -> flag != 0 && seen[0] != 0 ? 1 : 0)
                                        .toArray()),
                        results);
            }
        });
    }

    /** Sums the rises from each row to the next. */
    private static Aggregate deltaSum(Signature call) {
        DataType type =
                call.require(0, 1, given -> Kinds.isNativeNumber(call.only())).only();
        return Collected.of(call, type, (rows, results) -> {
            Column values = rows.column(0);
            IntStream rises = IntStream.range(1, values.size()).filter(row -> values.compare(row, values, row - 1) > 0);
            if (values instanceof LongColumn longs) {
                Results.appendLong(
                        Kinds.storage(type)
                                .wrap(rises.mapToLong(row -> longs.values()[row] - longs.values()[row - 1])
                                        .sum()),
                        results);
            } else {
                double[] numbers = Vectors.toDoubles(values);
                Results.appendDouble(
                        rises.mapToDouble(row -> numbers[row] - numbers[row - 1])
                                .reduce(0, Double::sum),
                        results);
            }
        });
    }

    /** The slope from the point of the least x to that of the greatest. */
    private static Aggregate slope(Signature call) {
        call.withoutParameters()
                .arity(2, 2)
                .require(
                        0,
                        2,
                        type -> Kinds.isNativeNumber(type) || type instanceof DateType || type instanceof DateTimeType);
        return Collected.of(call, Types.FLOAT64, (rows, results) -> {
            double[] x = Vectors.toDoubles(rows.column(0));
            double[] y = Vectors.toDoubles(rows.column(1));
            int first = 0;
            int last = 0;
            for (int row = 1; row < rows.rowCount(); row++) {
                first = x[row] < x[first] ? row : first;
                last = x[row] > x[last] ? row : last;
            }
            Results.appendDouble(first == last ? Double.NaN : (y[last] - y[first]) / (x[last] - x[first]), results);
        });
    }

    private static Signature intervals(Signature call) {
        return call.withoutParameters()
                .arity(2, 2)
                .require(
                        0,
                        2,
                        type -> type.equals(call.arguments().get(0))
                                && (Kinds.isNativeNumber(type)
                                        || type instanceof DateType
                                        || type instanceof DateTimeType));
    }

    private static Aggregate coveredLength(Signature call) {
        boolean isFloat = intervals(call).arguments().get(0) instanceof FloatType;
        return Collected.of(call, isFloat ? Types.FLOAT64 : Types.UINT64, (rows, results) -> {
            double[] left = Vectors.toDoubles(rows.column(0));
            double[] right = Vectors.toDoubles(rows.column(1));
            // Pairing the sorted starts with the sorted ends covers the same points.
            double[] starts = IntStream.range(0, rows.rowCount())
                    .mapToDouble(i -> Math.min(left[i], right[i]))
                    .sorted()
                    .toArray();
            double[] ends = IntStream.range(0, rows.rowCount())
                    .mapToDouble(i -> Math.max(left[i], right[i]))
                    .sorted()
                    .toArray();
            double length = 0;
            for (int i = 0; i < starts.length; i++) {
                length += ends[i] - (i == 0 ? starts[i] : Math.max(starts[i], ends[i - 1]));
            }
            if (isFloat) {
                Results.appendDouble(length, results);
            } else {
                Results.appendLong((long) length, results);
            }
        });
    }

    private static Aggregate deepestOverlap(Signature call, boolean wantsPosition) {
        return Collected.of(
                intervals(call), wantsPosition ? call.arguments().get(0) : Types.UINT64, (rows, results) -> {
                    int[] starts = Results.ascending(rows.column(0));
                    int[] ends = Results.ascending(rows.column(1));
                    int deepest = 0;
                    int position = starts.length;
                    int ended = 0;
                    for (int i = 0; i < starts.length; i++) {
                        while (ended < ends.length
                                && rows.column(1).compare(ends[ended], rows.column(0), starts[i]) <= 0) {
                            ended++;
                        }
                        position = i + 1 - ended > deepest ? starts[i] : position;
                        deepest = Math.max(deepest, i + 1 - ended);
                    }
                    if (wantsPosition) {
                        results.append(Vectors.takeOrDefault(rows.column(0), new int[] {position}), 0);
                    } else {
                        Results.appendLong(deepest, results);
                    }
                });
    }
}
