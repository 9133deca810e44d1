package dev.pando.mergetree.internal.layout.columnar;

import dev.pando.core.internal.definition.Algorithm;
import dev.pando.core.internal.execution.Workers;
import dev.pando.mergetree.internal.layout.Granule;
import dev.pando.mergetree.internal.layout.Granules;
import dev.pando.mergetree.internal.layout.Marks;
import dev.pando.mergetree.internal.layout.PartInput;
import dev.pando.mergetree.internal.layout.PartLayout;
import dev.pando.mergetree.internal.layout.PartOutput;
import dev.pando.mergetree.internal.layout.StoredColumn;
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
    public Writer newWriter(
            List<StoredColumn> columns, Function<StoredColumn, List<Algorithm>> codecs, PartOutput files) {
        List<ColumnWriter> writers = columns.stream()
                .map(column -> new ColumnWriter(column, codecs.apply(column), files))
                .toList();
        // Columns of numbers are quick, so they go last and even out the threads' shares.
        List<ColumnWriter> slowestFirst = writers.stream()
                .sorted(Comparator.comparing(ColumnWriter::isQuick))
                .toList();
        return new Writer() {
            @Override
            public void write(List<? extends Granule> granules, Workers workers) {
                workers.forEach(
                        slowestFirst.size(), index -> slowestFirst.get(index).write(granules));
            }

            @Override
            public void finish() {
                writers.forEach(ColumnWriter::finish);
            }
        };
    }

    @Override
    public Source open(List<StoredColumn> columns, Granules granules, PartInput files) {
        Map<Integer, Marks> marks = new ConcurrentHashMap<>();
        return () -> new ColumnarReader(granules, files, marks);
    }

    @Override
    public Optional<List<String>> filesOf(StoredColumn column) {
        return Optional.of(Marks.filesOf(ColumnWriter.stem(column)));
    }
}
