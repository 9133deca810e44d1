package dev.pando.cli.internal.parquet;

import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.type.Field;
import dev.pando.query.internal.format.Format;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.format.FormatSettings;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.conf.ParquetConfiguration;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Writes a Parquet file to a stream. It holds one row group in memory. */
final class ParquetBlockWriter implements Format.Writer {
    private static final long ROW_GROUP_BYTES = 64 << 20;

    private final Records records;
    private final Builder builder;
    private @Nullable ParquetWriter<List<Column>> writer;

    ParquetBlockWriter(OutputStream target, List<Field> columns, FormatContext context) {
        if (columns.stream().map(Field::name).distinct().count() < columns.size()) {
            throw new PandoException(
                    ErrorCode.DUPLICATE_COLUMN, "Parquet needs a different name for each of " + columns);
        }
        this.records = new Records(columns.stream()
                .map(column -> FieldWriter.of(column.name(), column.type()))
                .toList());
        this.builder = new Builder(new Output(target), records)
                .withConf(new PlainParquetConfiguration())
                .withCodecFactory(new PageCodecs())
                .withCompressionCodec(PageCodecs.named(context.get(FormatSettings.PARQUET_COMPRESSION)))
                .withRowGroupSize(ROW_GROUP_BYTES);
    }

    @Override
    public void write(Block rows) throws IOException {
        List<Column> columns = rows.columns().stream().map(Column::flat).toList();
        for (records.row = 0; records.row < rows.rowCount(); records.row++) {
            started().write(columns);
        }
    }

    @Override
    public void finish() throws IOException {
        started().close();
    }

    private ParquetWriter<List<Column>> started() throws IOException {
        if (writer == null) {
            writer = builder.build();
        }
        return writer;
    }

    /** Writes one row of the columns that it is given. The methods that take Hadoop's class are abstract, and unused. */
    @SuppressWarnings("deprecation")
    private static final class Records extends WriteSupport<List<Column>> {
        private final List<FieldWriter> fields;
        private @Nullable RecordConsumer consumer;
        private int row;

        Records(List<FieldWriter> fields) {
            this.fields = fields;
        }

        @Override
        public WriteContext init(Configuration unused) {
            return init(new PlainParquetConfiguration());
        }

        @Override
        public WriteContext init(ParquetConfiguration unused) {
            return new WriteContext(new MessageType("schema", FieldWriter.typesOf(fields)), Map.of());
        }

        @Override
        public void prepareForWrite(RecordConsumer next) {
            consumer = next;
        }

        @Override
        public void write(List<Column> columns) {
            RecordConsumer out = requireNonNull(consumer);
            out.startMessage();
            FieldWriter.writeFields(fields, columns, row, out);
            out.endMessage();
        }
    }

    @SuppressWarnings("deprecation") // As in Records.
    private static final class Builder extends ParquetWriter.Builder<List<Column>, Builder> {
        private final Records records;

        Builder(OutputFile file, Records records) {
            super(file);
            this.records = records;
        }

        @Override
        protected Builder self() {
            return this;
        }

        @Override
        protected Records getWriteSupport(Configuration unused) {
            return records;
        }

        @Override
        protected Records getWriteSupport(ParquetConfiguration unused) {
            return records;
        }
    }

    /** Closing it leaves the target open. */
    private static final class Output extends PositionOutputStream implements OutputFile {
        private final OutputStream target;
        private long position;

        Output(OutputStream target) {
            this.target = target;
        }

        @Override
        public PositionOutputStream create(long blockSize) {
            return this;
        }

        @Override
        public PositionOutputStream createOrOverwrite(long blockSize) {
            return this;
        }

        @Override
        public boolean supportsBlockSize() {
            return false;
        }

        @Override
        public long defaultBlockSize() {
            return 0;
        }

        @Override
        public long getPos() {
            return position;
        }

        @Override
        public void write(int value) throws IOException {
            target.write(value);
            position++;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            target.write(bytes, offset, length);
            position += length;
        }
    }
}
