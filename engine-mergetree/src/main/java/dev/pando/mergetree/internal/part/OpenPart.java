package dev.pando.mergetree.internal.part;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.internal.binary.ColumnCodec;
import dev.pando.layout.ColumnStorage;
import dev.pando.layout.PartLayout;
import dev.pando.layout.StoredColumn;
import dev.pando.layout.ValueRange;
import dev.pando.mergetree.internal.layout.ChunkReader;
import dev.pando.mergetree.internal.layout.Granules;
import dev.pando.mergetree.internal.layout.Marks;
import dev.pando.mergetree.internal.skip.SkipIndex;
import dev.pando.mergetree.internal.state.WrittenPart;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A part whose metadata is loaded. It holds memory, and no open file. */
public final class OpenPart {
    private final WrittenPart written;
    private final PartFiles files;
    private final PartCache cache;
    private final PartLayout layout;
    private final PartLayout.Source source;
    private final Map<String, Marks> indexMarks = new ConcurrentHashMap<>();
    private volatile @Nullable Block primaryIndex;

    OpenPart(WrittenPart written, PartFiles files, PartLayout layout, PartCache cache) {
        this.cache = cache;
        this.written = written;
        this.files = files;
        this.layout = layout;
        this.source = layout.open(files.metadata().columns(), granules(), files);
    }

    public WrittenPart written() {
        return written;
    }

    public Granules granules() {
        return files.metadata().granules();
    }

    public PartitionBounds partition() {
        return files.metadata().partition();
    }

    /** Returns the primary key of the first row of each granule, and then that of the part's last row. */
    public Block primaryIndex() {
        Block index = primaryIndex;
        if (index == null) {
            String name = PartMetadata.PRIMARY_INDEX_FILE;
            index = ColumnCodec.readBlock(
                    PartMetadata.PRIMARY_INDEX_FORMAT.open(files.readVerified(name), files.describe(name)));
            primaryIndex = index;
        }
        return index;
    }

    /** Returns whether the part has summaries for this index. They describe the columns as the part stores them. */
    public boolean has(SkipIndex index) {
        return Marks.filesOf(index.stem()).stream().allMatch(files::has);
    }

    /** Returns a reader, for one thread, of an index that the part {@linkplain #has has}. */
    public ChunkReader summaries(SkipIndex index) {
        // Not computeIfAbsent, which would hold a lock of the JDK's while the disk is read.
        Marks marks = indexMarks.get(index.stem());
        if (marks == null) {
            marks = new Marks(files, index.stem(), index.summaryOf(granules().count() - 1) + 1);
            indexMarks.put(index.stem(), marks);
        }
        return new ChunkReader(files, marks);
    }

    /** Returns a reader of the stored columns, for one thread. */
    public PartLayout.Reader newReader() {
        PartLayout.Reader reader = source.newReader();
        return new PartLayout.Reader() {
            @Override
            public Column read(StoredColumn column, int granule, int expectedEnd) {
                return watching(() -> reader.read(column, granule, expectedEnd));
            }

            @Override
            public Column borrow(StoredColumn column, int granule, int expectedEnd) {
                return watching(() -> reader.borrow(column, granule, expectedEnd));
            }

            @Override
            public boolean mayContain(StoredColumn column, int granule, ValueRange range) {
                return watching(() -> reader.mayContain(column, granule, range));
            }
        };
    }

    Optional<ColumnStorage> describe(StoredColumn column) {
        return watching(() -> source.describe(column));
    }

    /** Runs something that reads the part's files, and reports the damage that it meets. */
    public <T> T watching(Supplier<T> read) {
        return cache.watching(written, read);
    }

    /** Returns whether a part that {@code writer} writes can take this column's files over as they are. */
    public boolean canLend(StoredColumn column, PartLayout writer) {
        return layout.name().equals(writer.name()) && layout.filesOf(column).isPresent();
    }

    PartFiles files() {
        return files;
    }
}
