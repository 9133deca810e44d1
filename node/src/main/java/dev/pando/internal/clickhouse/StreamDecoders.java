package dev.pando.internal.clickhouse;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Field;
import dev.pando.core.type.LowCardinalityType;
import dev.pando.core.type.NullableType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.StringType;
import dev.pando.core.type.TupleType;
import dev.pando.query.internal.format.binary.BinaryInput;
import dev.pando.query.internal.format.binary.NativeColumnReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the decoders of columns. They read their streams in the order that a compact part has them in. */
final class StreamDecoders {
    private static final int MOST_VALUES = 1 << 27;

    /** Marks the count of defaults that ends a run of a sparse column. */
    private static final long END_OF_RUN = 1L << 62;

    private final Predicate<String> exists;
    private final Function<String, BinaryInput> streams;
    private final List<String> used = new ArrayList<>();

    /** Asks {@code exists} about the streams that only some parts have. */
    StreamDecoders(Predicate<String> exists, Function<String, BinaryInput> streams) {
        this.exists = exists;
        this.streams = streams;
    }

    Decoder of(Field column) {
        return of(column.type(), StreamName.of(column.name()));
    }

    /** Returns the streams of the decoders that were made. */
    List<String> usedStreams() {
        return used;
    }

    private Decoder of(DataType declared, StreamName name) {
        DataType type = StreamTree.unwrapped(declared);
        if (type instanceof LowCardinalityType) {
            return Decoder.ofRuns(type, new DictionaryRuns(type, stream(name.dictionary()), stream(name.text())));
        }
        if (type instanceof NullableType nullable) {
            Supplier<BinaryInput> nulls = stream(name.nulls());
            MaskedDecoder values = nullable.inner() instanceof TupleType
                    ? ignoringMask(of(nullable.inner(), name))
                    : scalars(nullable.inner(), name);
            return rows -> {
                boolean[] mask = new NativeColumnReader(nulls.get()).readMask(rows);
                return new NullableColumn(values.read(rows, mask), mask);
            };
        }
        if (type.representation() == Representation.ARRAY) {
            Supplier<BinaryInput> lengths = stream(name.arrayLengths());
            Decoder elements = of(StreamTree.elementOf(type), name.elements());
            return rows -> {
                int[] offsets = readOffsets(lengths.get(), rows, MOST_VALUES);
                return new ArrayColumn(
                        type, retyped(elements.read(offsets[rows]), ArrayColumn.elementType(type)), offsets, rows);
            };
        }
        if (type instanceof TupleType tuple && !tuple.elements().isEmpty()) {
            return tuples(tuple, name);
        }
        if (exists.test(name.sparseGaps())) {
            Supplier<BinaryInput> gaps = stream(name.sparseGaps());
            MaskedDecoder values = scalars(type, name);
            return Decoder.ofRuns(type, () -> sparseRun(type, gaps.get(), values));
        }
        MaskedDecoder values = scalars(type, name);
        return rows -> values.read(rows, null);
    }

    /** Reads values of which those that a mask marks may be anything. */
    private interface MaskedDecoder {
        Column read(int rows, boolean @Nullable [] nulls) throws IOException;
    }

    private static MaskedDecoder ignoringMask(Decoder decoder) {
        return (rows, nulls) -> decoder.read(rows);
    }

    private Decoder tuples(TupleType type, StreamName name) {
        List<Decoder> elements = IntStream.range(0, type.elements().size())
                .mapToObj(i -> of(type.elements().get(i), name.element(type, i)))
                .toList();
        return rows -> {
            List<Column> values = new ArrayList<>();
            for (Decoder element : elements) {
                values.add(element.read(rows));
            }
            return new TupleColumn(type, values, rows);
        };
    }

    private MaskedDecoder scalars(DataType type, StreamName name) {
        if (type != StringType.STRING || !exists.test(name.stringLengths())) {
            Supplier<BinaryInput> values = stream(name.text());
            return (rows, nulls) -> new NativeColumnReader(values.get()).readColumn(type, rows, nulls);
        }
        Supplier<BinaryInput> lengths = stream(name.stringLengths());
        Supplier<BinaryInput> bytes = stream(name.text());
        return (rows, nulls) -> {
            int[] offsets = readOffsets(lengths.get(), rows, BinaryInput.MAX_RUN_BYTES);
            int start = bytes.get().take(offsets[rows]);
            return new BytesColumn(
                    type, Arrays.copyOfRange(bytes.get().bytes(), start, start + offsets[rows]), offsets, rows);
        };
    }

    /** A run lists the defaults before each other value, and then those at its end. */
    private static Column sparseRun(DataType type, BinaryInput gaps, MaskedDecoder values) throws IOException {
        IntStream.Builder positions = IntStream.builder();
        long rows = 0;
        long gap = gaps.readVarLong();
        for (; (gap & END_OF_RUN) == 0; gap = gaps.readVarLong()) {
            rows = gaps.atMost(rows + gap + 1, MOST_VALUES, ErrorCode.CORRUPTED_DATA, "rows");
            positions.add((int) rows - 1);
        }
        int[] sources = new int[gaps.atMost(rows + (gap ^ END_OF_RUN), MOST_VALUES, ErrorCode.CORRUPTED_DATA, "rows")];
        int[] present = positions.build().toArray();
        for (int value = 0; value < present.length; value++) {
            sources[present[value]] = value + 1;
        }
        return Column.concatenate(List.of(Column.ofDefault(type, 1), values.read(present.length, null)))
                .take(sources, sources.length);
    }

    private static int[] readOffsets(BinaryInput lengths, int rows, int limit) throws IOException {
        int[] offsets = new int[rows + 1];
        for (int row = 0; row < rows; row++) {
            long length = lengths.atMost(lengths.readLong(), limit, ErrorCode.CORRUPTED_DATA, "elements");
            offsets[row + 1] = lengths.atMost(offsets[row] + length, limit, ErrorCode.CORRUPTED_DATA, "elements");
        }
        return offsets;
    }

    /** The pairs of a map have names only for the sake of their streams. */
    private static Column retyped(Column elements, DataType type) {
        return elements instanceof TupleColumn pairs ? new TupleColumn(type, pairs.elements(), pairs.size()) : elements;
    }

    private Supplier<BinaryInput> stream(String name) {
        used.add(name);
        return () -> streams.apply(name);
    }
}
