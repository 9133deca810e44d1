package dev.pando.mergetree.internal.layout.columnar;

import dev.pando.core.internal.definition.Algorithm;
import dev.pando.layout.ColumnStorage;
import dev.pando.layout.Granule;
import dev.pando.layout.GranuleSizes;
import dev.pando.layout.Parallelism;
import dev.pando.layout.PartInput;
import dev.pando.layout.PartKeys;
import dev.pando.layout.PartLayout;
import dev.pando.layout.PartOutput;
import dev.pando.layout.PartSchema;
import dev.pando.layout.StoredColumn;
import dev.pando.mergetree.internal.layout.LazyChunks;
import dev.pando.mergetree.internal.layout.Marks;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Stores each column in files of its own, under its codecs or else an encoding chosen for each granule. */
public final class ColumnarLayout implements PartLayout {
    /** For {@link java.util.ServiceLoader}. */
    public ColumnarLayout() {}

    @Override
    public String name() {
        return "columnar";
    }

    @Override
    public int version() {
        return 1;
    }

    @Override
    public Writer newWriter(PartSchema schema, PartOutput files) {
        List<ColumnWriter> writers = schema.columns().stream()
                .map(column -> new ColumnWriter(
                        column,
                        schema.codecs(column).stream()
                                .map(codec -> new Algorithm(codec.name(), codec.arguments()))
                                .toList(),
                        files))
                .toList();
        // Columns of numbers are quick, so they go last and even out the threads' shares.
        List<ColumnWriter> slowestFirst = writers.stream()
                .sorted(Comparator.comparing(ColumnWriter::isQuick))
                .toList();
        return new Writer() {
            @Override
            public void write(List<? extends Granule> granules, Parallelism threads) {
                threads.forEach(
                        slowestFirst.size(), index -> slowestFirst.get(index).write(granules));
            }

            @Override
            public void finish(PartKeys keys) {
                writers.forEach(ColumnWriter::finish);
            }
        };
    }

    @Override
    public Source open(List<StoredColumn> columns, GranuleSizes granules, PartInput files) {
        Map<Integer, LazyChunks> chunks = new ConcurrentHashMap<>();
        Function<StoredColumn, Marks> marksOf = column -> chunks.computeIfAbsent(
                        column.id(), id -> new LazyChunks(files, ColumnWriter.stem(column), granules.count()))
                .marks();
        return new Source() {
            @Override
            public ColumnarReader newReader() {
                return new ColumnarReader(granules, files, marksOf);
            }

            @Override
            public Optional<ColumnStorage> describe(StoredColumn column) {
                return Optional.of(new ColumnStorage(
                        filesOf(column).orElseThrow().stream()
                                .mapToLong(files::size)
                                .sum(),
                        newReader().encodings(column)));
            }
        };
    }

    @Override
    public Optional<List<String>> filesOf(StoredColumn column) {
        return Optional.of(Marks.filesOf(ColumnWriter.stem(column)));
    }
}
