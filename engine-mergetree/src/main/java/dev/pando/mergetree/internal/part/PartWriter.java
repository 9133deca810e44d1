package dev.pando.mergetree.internal.part;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.ColumnCodec;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.type.Field;
import dev.pando.layout.Granule;
import dev.pando.layout.PartKeys;
import dev.pando.layout.PartLayout;
import dev.pando.layout.PartOutput;
import dev.pando.layout.StoredColumn;
import dev.pando.mergetree.internal.layout.ChunkWriter;
import dev.pando.mergetree.internal.layout.Granules;
import dev.pando.mergetree.internal.layout.Marks;
import dev.pando.mergetree.internal.schema.TableSchema;
import dev.pando.mergetree.internal.skip.SkipIndex;
import dev.pando.mergetree.internal.state.WrittenPart;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Writes one part through a layout, and makes it durable but for its directory's entry in the parent. */
public final class PartWriter {
    private static final Pattern FILE_NAME = Pattern.compile("[\\w%][\\w%.]*");

    private final Destination destination;
    private final PartLayout layout;
    private final List<StoredColumn> columns;
    private final Map<String, PendingFile> pending = new TreeMap<>();
    private final List<FileEntry> linked = new ArrayList<>();
    private final Granules.Builder granules = new Granules.Builder();
    private final PartOutput output = new Output();
    private final List<ChunkWriter> chunkFiles = new ArrayList<>();
    private final List<Field> partitionColumns;
    private final List<String> names;
    private final PartLayout.Writer writer;
    private final Optional<OpenPart> lender;
    private final List<SkipIndex> indexesToBuild = new ArrayList<>();
    private int granuleCount;

    /** Starts a part with all the columns and skip indexes of a schema. */
    public PartWriter(Destination destination, TableSchema schema) {
        this(destination, schema, schema.storedColumns(), Optional.empty());
        indexesToBuild.addAll(schema.skipIndexes());
    }

    private PartWriter(
            Destination destination, TableSchema schema, List<StoredColumn> written, Optional<OpenPart> lender) {
        this.destination = destination;
        this.layout = schema.layout();
        this.columns = schema.storedColumns();
        this.names = columns.stream().map(column -> schema.field(column).name()).toList();
        this.lender = lender;
        destination.disk().createDirectory(destination.directory());
        this.partitionColumns = schema.partitionKey().inputs();
        this.writer = layout.newWriter(schema.forLayout(written), output);
    }

    /**
     * Starts a part that takes some of its columns from {@code lender}, which {@linkplain OpenPart#canLend can lend}
     * them. The other columns must be written in the same granules as the lender's. A skip index is built if it reads
     * one of those or is {@code wanted}, and is otherwise taken from the lender, if that has it.
     */
    public static PartWriter borrowing(
            Destination destination,
            TableSchema schema,
            OpenPart lender,
            List<StoredColumn> borrowed,
            List<SkipIndex> wanted) {
        List<StoredColumn> written = schema.storedColumns().stream()
                .filter(column -> !borrowed.contains(column))
                .toList();
        PartWriter part = new PartWriter(destination, schema, written, Optional.of(lender));
        for (StoredColumn column : borrowed) {
            schema.layout().filesOf(column).orElseThrow().forEach(name -> part.borrow(lender.files(), name));
        }
        for (SkipIndex index : schema.skipIndexes()) {
            if (wanted.contains(index) || !borrowed.containsAll(index.columns())) {
                part.indexesToBuild.add(index);
            } else if (lender.has(index)) {
                Marks.filesOf(index.stem()).forEach(name -> part.borrow(lender.files(), name));
            }
        }
        return part;
    }

    public void write(List<? extends Granule> batch) {
        AtomicLongArray sizes = new AtomicLongArray(batch.size());
        writer.write(
                IntStream.range(0, batch.size())
                        .mapToObj(index -> measured(batch.get(index), sizes, index))
                        .toList(),
                destination.workers()::forEach);
        for (int index = 0; index < batch.size(); index++, granuleCount++) {
            // Borrowed columns are not measured again, so their granule is taken to be no smaller than it was.
            long atLeast = lender.isEmpty() ? 0 : lender.get().granules().bytes(granuleCount, granuleCount + 1);
            granules.add(batch.get(index).rows(), Math.max(atLeast, sizes.get(index)));
        }
    }

    /** Completes the part. {@link OpenPart#primaryIndex} says what the index holds. */
    public WrittenPart finish(String partitionId, long schemaVersion, PartitionBounds partition, Block primaryIndex) {
        if (primaryIndex.rowCount() != granuleCount + 1) {
            throw new IllegalStateException(
                    "%d index rows for %d granules".formatted(primaryIndex.rowCount(), granuleCount));
        }
        writer.finish(new PartKeys(primaryIndex, partition.value(), partitionColumns, partition.extremes()));
        chunkFiles.forEach(file -> file.finish(List.of()));
        Granules sizes = granules.build();
        buildSkipIndexes(sizes);
        byte[] index = PartMetadata.PRIMARY_INDEX_FORMAT.seal(out -> ColumnCodec.writeBlock(out, primaryIndex));
        output.create(PartMetadata.PRIMARY_INDEX_FILE).write(index);

        List<FileEntry> files = new ArrayList<>(linked);
        files.addAll(destination.workers().map(List.copyOf(pending.values()), PendingFile::finish));
        files.sort(Comparator.comparing(FileEntry::name));

        byte[] metadata =
                new PartMetadata(layout.name(), layout.version(), columns, names, sizes, partition, files).toBytes();
        writePartFile(metadata);
        destination.disk().syncDirectory(destination.directory());
        return new WrittenPart(
                destination.id(),
                partitionId,
                schemaVersion,
                sizes.rows(0, sizes.count()),
                Integer.BYTES
                        + (long) metadata.length
                        + files.stream().mapToLong(FileEntry::size).sum(),
                Hash128.of(metadata));
    }

    /** Reads the columns back, since they are written one by one or borrowed, and an index may need several at once. */
    private void buildSkipIndexes(Granules sizes) {
        if (indexesToBuild.isEmpty()) {
            return;
        }
        List<ChunkWriter> files = indexesToBuild.stream()
                .map(index -> new ChunkWriter(output, index.stem()))
                .toList();
        PartLayout.Source source = layout.open(columns, sizes, new PendingInput(pending, lender.map(OpenPart::files)));
        destination
                .workers()
                .forEach(
                        files.size(),
                        position -> indexesToBuild
                                .get(position)
                                .build(source.newReader(), sizes, files.get(position), destination.checkpoint()));
    }

    private void writePartFile(byte[] metadata) {
        ByteWriter contents = new ByteWriter();
        contents.writeInt(metadata.length);
        contents.write(metadata, 0, metadata.length);
        pending.values().forEach(file -> file.embedIn(contents));
        try (Disk.WritableFile file =
                destination.disk().create(destination.directory().resolve(PartMetadata.PART_FILE))) {
            file.write(contents.array(), 0, contents.size());
            file.sync();
        }
    }

    private PendingFile newFile(String name, boolean isVisible) {
        if (!FILE_NAME.matcher(name).matches() || name.equals(PartMetadata.PART_FILE) || pending.containsKey(name)) {
            throw new IllegalArgumentException("The layout %s cannot name a file %s".formatted(layout.name(), name));
        }
        PendingFile file =
                new PendingFile(destination.disk(), destination.directory().resolve(name), isVisible);
        pending.put(name, file);
        return file;
    }

    private void borrow(PartFiles source, String name) {
        FileEntry entry = source.entry(name);
        if (entry.isEmbedded()) {
            byte[] bytes = source.readVerified(name);
            output.create(name).write(bytes);
        } else {
            destination.disk().link(source.path(name), destination.directory().resolve(name));
            linked.add(entry);
        }
    }

    private Granule measured(Granule granule, AtomicLongArray sizes, int index) {
        return new Granule() {
            @Override
            public int rows() {
                return granule.rows();
            }

            @Override
            public Column column(StoredColumn column) {
                destination.checkpoint().run();
                Column values = granule.column(column);
                if (values.size() != rows() || !values.type().equals(column.type())) {
                    throw new IllegalStateException(
                            "%d values of %s are not %d of %s".formatted(values.size(), values.type(), rows(), column));
                }
                sizes.addAndGet(index, ValueSizes.of(values, 0, values.size()));
                return values;
            }
        };
    }

    private final class Output implements PartOutput {
        @Override
        public Sink create(String name) {
            return newFile(name, false);
        }

        @Override
        public Sink createVisible(String name) {
            return newFile(name, true);
        }

        @Override
        public Sink createChunks(String stem) {
            ChunkWriter chunks = new ChunkWriter(this, stem);
            chunkFiles.add(chunks);
            return chunks::add;
        }
    }
}
