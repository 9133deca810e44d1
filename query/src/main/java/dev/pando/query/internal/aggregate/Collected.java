package dev.pando.query.internal.aggregate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.DataType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.NullableType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.cast.Casts;
import dev.pando.query.internal.function.hash.IntegerHashes;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Limits;
import dev.pando.query.internal.function.kernel.Literals;
import dev.pando.query.internal.function.kernel.Vectors;
import dev.pando.query.internal.value.Civil;
import dev.pando.query.internal.value.ValuePrinter;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Declares the functions that keep rows and make arrays, strings or exact counts of them. */
final class Collected {
    private Collected() {}

    static void declare(Declarations declarations) {
        declarations.declare("uniqExact", call -> distinctCount(call.withoutParameters(), Long.MAX_VALUE));
        declarations.declare(
                "uniqUpTo",
                call -> distinctCount(
                        call,
                        1
                                + (call.parameterCount(0, 1).parameters().isEmpty()
                                        ? 5
                                        : Civil.clamp(call.integer(0), 0, Integer.MAX_VALUE))));
        declarations.declare(
                "groupBitmap",
                call -> distinctCount(call.require(0, 1, type -> Kinds.isInteger(call.only())), Long.MAX_VALUE));
        declarations.declare("groupArray", call -> array(call, false), "array_agg");
        declarations.declare("groupUniqArray", call -> array(call, true));
        declarations.declare(
                "groupArraySorted",
                call -> TrimmedValues.declare(
                        call, (values, size) -> values.take(Results.ascending(values), Math.min(size, values.size()))));
        declarations.declare(
                "groupArrayLast",
                call -> TrimmedValues.declare(
                        call, (values, size) -> values.slice(Math.max(0, values.size() - size), values.size())));
        declarations.declare("groupArraySample", Collected::sample);
        declarations.declare("groupArrayInsertAt", Collected::atPositions);
        declarations.declare("groupArrayMovingSum", call -> moving(call, false));
        declarations.declare("groupArrayMovingAvg", call -> moving(call, true));
        declarations.declare("groupConcat", Collected::concatenated, "group_concat", "string_agg");
        declarations.declare("singleValueOrNull", Collected::single);
    }

    /** Declares a function that keeps every row, and computes its result from them in order of arrival. */
    static Aggregate of(Signature call, DataType resultType, BiConsumer<Block, ColumnBuilder> finisher) {
        return Aggregate.of(resultType, () -> new CollectedRows(call.arguments(), false, Long.MAX_VALUE, finisher));
    }

    private static Aggregate distinctCount(Signature call, long limit) {
        List<DataType> types = call.arity(1, Integer.MAX_VALUE).arguments();
        return new Aggregate(Types.UINT64, false, () -> new CollectedRows(types, true, limit, (rows, results) -> {}) {
            @Override
            void appendResult(int group, ColumnBuilder results) {
                Results.appendLong(count(group), results);
            }
        });
    }

    private static Aggregate array(Signature call, boolean distinct) {
        long limit = call.arity(1, 1).parameterCount(0, 1).size(0, Long.MAX_VALUE);
        return Aggregate.of(
                Types.array(call.arguments().get(0)),
                () -> new CollectedRows(
                        call.arguments(),
                        distinct,
                        limit,
                        (rows, results) -> Results.appendArray(rows.column(0), results)));
    }

    /** The parameters are the size and a seed. Without one, too, equal rows give an equal sample. */
    private static Aggregate sample(Signature call) {
        long size = call.arity(1, 1).parameterCount(1, 2).size(0, 1);
        long seed = call.parameters().size() == 2 ? IntegerHashes.mix(call.integer(1)) : 1;
        return of(call, Types.array(call.arguments().get(0)), (rows, results) -> {
            Column draws = new LongColumn(
                    Types.INT64,
                    LongStream.range(0, rows.rowCount())
                            .map(row -> IntegerHashes.mix(seed + row))
                            .toArray());
            int[] chosen =
                    Arrays.stream(Results.ascending(draws)).limit(size).sorted().toArray();
            Results.appendArray(rows.column(0), chosen, chosen.length, results);
        });
    }

    private static Aggregate single(Signature call) {
        if (!NullableType.canHold(call.only())) {
            throw call.illegalTypes();
        }
        return new Aggregate(
                Types.nullable(call.only()),
                false,
                () -> new CollectedRows(
                        call.arguments(),
                        true,
                        2,
                        (rows, results) -> results.append(
                                Vectors.withNulls(
                                        Vectors.takeOrDefault(rows.column(0), new int[1]),
                                        new boolean[] {rows.rowCount() != 1}),
                                0)));
    }

    /** The parameters are what fills the gaps, and the length. */
    private static Aggregate atPositions(Signature call) {
        DataType type = call.arity(2, 2)
                .parameterCount(0, 2)
                .require(1, 2, given -> given instanceof IntegerType integer && !integer.isSigned())
                .arguments()
                .get(0);
        Column given = call.parameters().isEmpty()
                ? Column.ofDefault(type, 1)
                : Literals.constant(call.parameters().get(0)).value();
        Column filler = Casts.between(given.type(), type, ZoneOffset.UTC).apply(given);
        long length = call.size(1, 0);
        Aggregate first = Choices.pick(new Signature(call.name(), List.of(), List.of(type)), Choices.Rule.FIRST);
        return Aggregate.of(
                Types.array(type),
                () -> new KeyedStates(
                        call.arguments().get(1),
                        first,
                        (groups, arguments) ->
                                new KeyedStates.Entries(groups, arguments.column(1), List.of(arguments.column(0))),
                        (positions, values, results) -> {
                            long last = Arrays.stream(((LongColumn) positions).values(), 0, positions.size())
                                    .map(position -> position < 0 ? Long.MAX_VALUE : position)
                                    .max()
                                    .orElse(-1);
                            if (Math.max(last, length) > Limits.LONGEST_REQUEST) {
                                throw new PandoException(
                                        ErrorCode.TOO_LARGE_ARRAY_SIZE,
                                        "groupArrayInsertAt takes positions up to " + Limits.LONGEST_REQUEST);
                            }
                            KeyedCombinators.appendAtPositions(
                                    positions, values, filler, (int) (length > 0 ? length : last + 1), results);
                        }));
    }

    /** An average divides by the whole window, even before that is full. */
    private static Aggregate moving(Signature call, boolean averages) {
        long window = call.arity(1, 1)
                .parameterCount(0, 1)
                .require(0, 1, Kinds::isNativeNumber)
                .size(0, Long.MAX_VALUE);
        DataType element = !averages && call.arguments().get(0) instanceof IntegerType integer
                ? IntegerType.of(Long.SIZE, integer.isSigned())
                : Types.FLOAT64;
        return of(call, Types.array(element), (rows, results) -> {
            int count = rows.rowCount();
            int size = (int) Math.min(window, count);
            if (element instanceof IntegerType) {
                long[] sums = Arrays.copyOf(((LongColumn) rows.column(0)).values(), count);
                for (int i = 1; i < count; i++) {
                    sums[i] += sums[i - 1];
                }
                Results.appendArray(
                        new LongColumn(
                                element,
                                IntStream.range(0, count)
                                        .mapToLong(i -> sums[i] - (i < size ? 0 : sums[i - size]))
                                        .toArray()),
                        results);
            } else {
                double[] sums = Arrays.copyOf(Vectors.toDoubles(rows.column(0)), count);
                for (int i = 1; i < count; i++) {
                    sums[i] += sums[i - 1];
                }
                double divisor = averages ? (double) (window == Long.MAX_VALUE ? count : window) : 1;
                Results.appendArray(
                        new DoubleColumn(
                                element,
                                IntStream.range(0, count)
                                        .mapToDouble(i -> (sums[i] - (i < size ? 0 : sums[i - size])) / divisor)
                                        .toArray()),
                        results);
            }
        });
    }

    /** The separator is a parameter or a second argument. */
    private static Aggregate concatenated(Signature call) {
        int count = call.arity(1, 2).parameterCount(0, 2).arguments().size();
        byte[] separator = call.require(1, count, Kinds::isString).parameters().isEmpty()
                ? new byte[0]
                : call.text(0).getBytes(UTF_8);
        long limit = call.size(1, Long.MAX_VALUE);
        ValuePrinter printer = ValuePrinter.plain(call.arguments().get(0), ValuePrinter.Style.of(ZoneOffset.UTC));
        return Aggregate.of(
                Types.STRING,
                () -> new CollectedRows(call.arguments(), false, limit, (rows, results) -> {
                    ByteWriter text = new ByteWriter();
                    for (int row = 0; row < rows.rowCount(); row++) {
                        if (row > 0) {
                            text.write(count == 2 ? ((BytesColumn) rows.column(1)).toBytes(row) : separator);
                        }
                        printer.print(rows.column(0), row, text);
                    }
                    ((BytesColumn.Builder) results).append(text.array(), 0, text.size());
                }));
    }
}
