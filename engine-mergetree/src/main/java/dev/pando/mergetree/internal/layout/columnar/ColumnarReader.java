package dev.pando.mergetree.internal.layout.columnar;

import dev.pando.core.column.Column;
import dev.pando.core.internal.definition.Algorithm;
import dev.pando.layout.GranuleSizes;
import dev.pando.layout.PartInput;
import dev.pando.layout.PartLayout;
import dev.pando.layout.StoredColumn;
import dev.pando.mergetree.internal.codec.CodecChain;
import dev.pando.mergetree.internal.encoding.GranuleDecoder;
import dev.pando.mergetree.internal.layout.ChunkReader;
import dev.pando.mergetree.internal.layout.Marks;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Reads, verifies and decodes granules. */
final class ColumnarReader implements PartLayout.Reader {
    private final GranuleSizes granules;
    private final PartInput files;
    private final Function<StoredColumn, Marks> marksOf;
    private final Map<Integer, OpenColumn> columns = new HashMap<>();

    private final GranuleDecoder first = new GranuleDecoder(Optional.empty());

    private record OpenColumn(ChunkReader chunks, GranuleDecoder decoder) {}

    ColumnarReader(GranuleSizes granules, PartInput files, Function<StoredColumn, Marks> marksOf) {
        this.granules = granules;
        this.files = files;
        this.marksOf = marksOf;
    }

    @Override
    public Column read(StoredColumn column, int granule, int expectedEnd) {
        OpenColumn open = columns.computeIfAbsent(column.id(), id -> open(column));
        return open.decoder.read(open.chunks.read(granule, expectedEnd), column.type(), granules.rows(granule));
    }

    @Override
    public Column borrow(StoredColumn column, int granule, int expectedEnd) {
        OpenColumn open = columns.computeIfAbsent(column.id(), id -> open(column));
        return open.decoder.borrow(open.chunks.read(granule, expectedEnd), column.type(), granules.rows(granule));
    }

    /** Reads the whole column, and says how many granules have each encoding. */
    String encodings(StoredColumn column) {
        List<Algorithm> codecs = marksOf.apply(column).codecs();
        if (!codecs.isEmpty()) {
            return codecs.stream().map(Algorithm::toString).collect(Collectors.joining(", ", "CODEC(", ")"));
        }
        OpenColumn open = open(column);
        Map<String, Integer> counts = new TreeMap<>();
        for (int granule = 0; granule < granules.count(); granule++) {
            counts.merge(
                    open.decoder.encodingOf(
                            open.chunks.read(granule, granules.count()), column.type(), granules.rows(granule)),
                    1,
                    Integer::sum);
        }
        return counts.entrySet().stream()
                .map(entry -> entry.getKey() + " (" + entry.getValue() + ")")
                .collect(Collectors.joining(", "));
    }

    private OpenColumn open(StoredColumn column) {
        Marks marks = marksOf.apply(column);
        Optional<CodecChain> codecs = CodecChain.of(marks.codecs(), column.type());
        return new OpenColumn(new ChunkReader(files, marks), first.sibling(codecs));
    }
}
