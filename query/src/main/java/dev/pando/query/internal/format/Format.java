package dev.pando.query.internal.format;

import dev.pando.core.column.Block;
import dev.pando.core.type.Field;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One data format.
 *
 * @param names its main name, then its aliases
 * @param input absent if it can only be written
 */
public record Format(List<String> names, String contentType, Optional<Input> input, Output output) {
    /** Starts reading rows that have some or all of {@code columns}. */
    public interface Input {
        Reader open(InputStream source, List<Field> columns, FormatContext context);
    }

    /** Starts writing rows of {@code columns}. */
    public interface Output {
        Writer open(OutputStream target, List<Field> columns, FormatContext context);
    }

    /** Gives the rows of a stream, in order. */
    public interface Reader {
        /** Returns the next rows, or null at the end. A bad row fails with its line and column. */
        @Nullable
        LoadedBlock next() throws IOException;
    }

    /** Takes the rows of a result, in order. */
    public interface Writer {
        void write(Block rows) throws IOException;

        /** Writes whatever follows the last row. */
        void finish() throws IOException;
    }
}
