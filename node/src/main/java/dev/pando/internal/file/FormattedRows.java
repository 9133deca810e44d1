package dev.pando.internal.file;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.column.Column;
import dev.pando.core.column.ConstantColumn;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.internal.storage.Relation;
import dev.pando.core.internal.storage.Scan;
import dev.pando.core.internal.storage.ScanRequest;
import dev.pando.core.type.Field;
import dev.pando.core.type.Types;
import dev.pando.query.internal.format.Format;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.format.FormatSettings;
import dev.pando.query.internal.format.LoadedBlock;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The rows of {@code file()} or {@code format()}.
 *
 * @param isInferred whether the columns are the data's own, so that some may be left unread without hiding a mismatch
 */
public record FormattedRows(
        List<DataSource> sources, Format.Input format, List<Field> columns, boolean isInferred, FormatContext context)
        implements Relation {
    private static final int BLOCK_ROWS = 65_536;
    private static final Field PATH = new Field("_path", Types.lowCardinality(Types.STRING));
    private static final Field FILE = new Field("_file", Types.lowCardinality(Types.STRING));

    @Override
    public TableDefinition definition() {
        return TableDefinition.builder("File", context.query().zone())
                .columns(ColumnDefinition.plain(columns))
                .build();
    }

    @Override
    public List<Field> virtualColumns() {
        return List.of(PATH, FILE);
    }

    @Override
    public Scan scan(ScanRequest request) {
        if (request.sample().isPresent()) {
            throw new PandoException(
                    ErrorCode.SAMPLING_NOT_SUPPORTED, "A file has no sampling key, which SAMPLE needs");
        }
        return new FileScan(request);
    }

    /** One reader keeps the rows in order; the text formats spread their parsing over threads themselves. */
    private final class FileScan implements Scan, BlockStream {
        private final ScanRequest request;
        private final List<Field> needed;
        private final List<Field> read;
        private final Optional<ExpressionCompiler.RowFilter> filter;
        private final SourceReader reader;
        private Block current = Block.of();
        private int position;

        FileScan(ScanRequest request) {
            this.request = request;
            this.needed = request.neededColumns();
            this.read = isInferred && format.readsColumnsApart()
                    ? columns.stream()
                            .filter(column -> Field.indexOf(needed, column.name()) >= 0)
                            .toList()
                    : columns;
            this.filter = request.filter().map(condition -> request.compiler().filter(condition, needed));
            QueryContext query = request.context();
            if (read.size() < columns.size()) {
                query = query.withSettings(query.settings().with(FormatSettings.SKIP_UNKNOWN_FIELDS, "1"));
            }
            this.reader = new SourceReader(sources, format, read, new FormatContext(query, context.expressions()));
        }

        @Override
        public List<Field> fields() {
            return request.columns();
        }

        @Override
        public int parallelism() {
            return 1;
        }

        @Override
        public BlockStream newReader() {
            return this;
        }

        @Override
        public @Nullable Block next() {
            while (position < current.rowCount() || load()) {
                request.context().checkNotCancelled();
                int end = Math.min(current.rowCount(), position + BLOCK_ROWS);
                Block rows = current.slice(position, end);
                position = end;
                request.context().control().progress().add(rows.rowCount(), rows.byteSize());
                Block kept = filter.map(condition -> condition.apply(rows)).orElse(rows);
                if (kept.rowCount() > 0) {
                    return new Block(
                            fields().stream()
                                    .map(field -> kept.column(needed.indexOf(field)))
                                    .toList(),
                            kept.rowCount());
                }
            }
            return null;
        }

        @Override
        public void close() {
            reader.close();
        }

        private boolean load() {
            LoadedBlock block = reader.next();
            if (block != null) {
                current = new Block(
                        needed.stream()
                                .map(field -> columnOf(field, block.rows()))
                                .toList(),
                        block.rows().rowCount());
                position = 0;
            }
            return block != null;
        }

        private Column columnOf(Field field, Block rows) {
            int index = Field.indexOf(read, field.name());
            if (index >= 0) {
                return rows.column(index);
            }
            String value = field.name().equals(PATH.name())
                    ? reader.source().path()
                    : reader.source().name();
            return new ConstantColumn(Column.of(Types.STRING, value), rows.rowCount());
        }
    }
}
