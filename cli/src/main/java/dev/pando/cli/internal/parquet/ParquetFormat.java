package dev.pando.cli.internal.parquet;

import dev.pando.core.type.Field;
import dev.pando.query.internal.format.Format;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.format.FormatProvider;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;

/** Declares Parquet. Its library is not loaded until it is used. */
public final class ParquetFormat implements FormatProvider {
    /** Called by the service loader. */
    public ParquetFormat() {}

    @Override
    public List<Format> formats() {
        return List.of(new Format(
                List.of("Parquet"),
                "application/octet-stream",
                Optional.of(new Input()),
                (target, columns, context) -> new ParquetBlockWriter(target, columns, context)));
    }

    private static final class Input implements Format.Input {
        @Override
        public Format.Reader open(InputStream source, List<Field> columns, FormatContext context) {
            return new ParquetBlockReader(source, columns, context);
        }

        @Override
        public List<Field> inferColumns(InputStream source, FormatContext context) throws IOException {
            try (ParquetBlockReader reader = new ParquetBlockReader(source, List.of(), context)) {
                return reader.fileColumns();
            }
        }

        @Override
        public boolean readsColumnsApart() {
            return true;
        }
    }
}
