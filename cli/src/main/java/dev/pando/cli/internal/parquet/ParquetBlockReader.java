package dev.pando.cli.internal.parquet;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.type.Field;
import dev.pando.query.internal.format.ColumnFitter;
import dev.pando.query.internal.format.Format;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.format.LoadedBlock;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Reads the wanted columns of a Parquet file, a row group at a time. */
final class ParquetBlockReader implements Format.Reader {
    private static final int BLOCK_ROWS = 65_536;

    private final InputStream source;
    private final List<Field> columns;
    private final FormatContext context;
    private @Nullable ParquetInput input;
    private @Nullable ParquetFileReader file;
    private Format.@Nullable Reader rows;

    private interface Step<T> {
        T run(ParquetFileReader opened) throws IOException;
    }

    ParquetBlockReader(InputStream source, List<Field> columns, FormatContext context) {
        this.source = source;
        this.columns = columns;
        this.context = context;
    }

    List<Field> fileColumns() throws IOException {
        return withFile(opened -> schemaOf(opened).getFields().stream()
                .map(field -> new Field(
                        field.getName(), FieldReader.of(field, Optional.empty()).type()))
                .toList());
    }

    @Override
    public @Nullable LoadedBlock next() throws IOException {
        return withFile(opened -> {
                    if (rows == null) {
                        rows = new Rows(opened);
                    }
                    return Optional.ofNullable(rows.next());
                })
                .orElse(null);
    }

    @Override
    public void close() throws IOException {
        try {
            if (file != null) {
                file.close();
            }
        } finally {
            if (input != null) {
                input.close();
            }
        }
    }

    /** The library reports damage by exceptions of any class, and allocates what a damaged length asks for. */
    private <T> T withFile(Step<T> step) throws IOException {
        if (input == null) {
            input = new ParquetInput(source);
        }
        try {
            if (file == null) {
                file = ParquetFileReader.open(
                        input,
                        ParquetReadOptions.builder(new PlainParquetConfiguration())
                                .withCodecFactory(new PageCodecs())
                                .usePageChecksumVerification(true)
                                .build());
                requireChunksInside(file, input.getLength());
            }
            return step.run(file);
        } catch (OutOfMemoryError e) {
            throw new PandoException(
                    ErrorCode.MEMORY_LIMIT_EXCEEDED,
                    "A row group of the Parquet data does not fit the heap, or its sizes are damaged",
                    e);
        } catch (IOException | RuntimeException | StackOverflowError e) {
            Throwable cause = e;
            while (!(cause instanceof PandoException) && cause.getCause() != null) {
                cause = cause.getCause();
            }
            throw cause instanceof PandoException known
                    ? known
                    : new PandoException(
                            ErrorCode.INCORRECT_DATA,
                            "The data is not Parquet, or is damaged: "
                                    + Objects.requireNonNullElse(cause.getMessage(), cause.toString()),
                            e);
        }
    }

    private static void requireChunksInside(ParquetFileReader opened, long size) throws IOException {
        for (BlockMetaData group : opened.getRowGroups()) {
            for (ColumnChunkMetaData chunk : group.getColumns()) {
                if (chunk.getTotalSize() < 0
                        || chunk.getTotalSize() > size
                        || chunk.getValueCount() < group.getRowCount()) {
                    throw new IOException("The size of column " + chunk.getPath() + " cannot be right");
                }
            }
        }
    }

    private static MessageType schemaOf(ParquetFileReader opened) {
        return opened.getFileMetaData().getSchema();
    }

    private final class Rows extends RecordMaterializer<Boolean> implements Format.Reader {
        private final ParquetFileReader opened;
        private final ColumnFitter fitter;
        private final MessageType requested;
        private final FieldReader root;

        /** The positions in the file of the requested columns. */
        private final List<Integer> positions;

        private @Nullable RecordReader<Boolean> records;
        private long rowsLeft;

        Rows(ParquetFileReader opened) {
            this.opened = opened;
            List<Type> fields = schemaOf(opened).getFields();
            this.fitter = new ColumnFitter(fields.stream().map(Type::getName).toList(), columns, context.query());
            this.positions = IntStream.range(0, fields.size())
                    .filter(i -> fitter.targetOf(i).isPresent())
                    .boxed()
                    .toList();
            this.requested = new MessageType(
                    schemaOf(opened).getName(),
                    positions.stream().map(fields::get).toList());
            this.root = FieldReader.group(
                    requested, i -> fitter.targetOf(positions.get(i)).map(Field::type), false);
            opened.setRequestedSchema(requested);
            context.query().control().progress().expect(opened.getRecordCount());
        }

        @Override
        public @Nullable LoadedBlock next() throws IOException {
            while (records == null || rowsLeft <= 0) {
                PageReadStore pages = opened.readNextRowGroup();
                if (pages == null) {
                    return null;
                }
                rowsLeft = pages.getRowCount();
                records = new ColumnIOFactory(opened.getFileMetaData().getCreatedBy())
                        .getColumnIO(requested, schemaOf(opened))
                        .getRecordReader(pages, this);
            }
            int count = (int) Math.min(BLOCK_ROWS, rowsLeft);
            ColumnBuilder builder = ColumnBuilder.of(root.type(), Math.min(count, BLOCK_ROWS / 16));
            root.bind().accept(builder);
            for (int row = 0; row < count; row++) {
                records.read();
            }
            rowsLeft -= count;
            List<Column> read = ((TupleColumn) builder.build()).elements();
            return fitter.fit(position -> read.get(positions.indexOf(position)), count);
        }

        @Override
        public Boolean getCurrentRecord() {
            return true;
        }

        @Override
        public GroupConverter getRootConverter() {
            return root.converter().asGroupConverter();
        }
    }
}
