package dev.pando.query.internal.format;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.type.Field;
import java.io.Closeable;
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
    public static final String PLAIN_TEXT = "text/plain; charset=UTF-8";

    /** The endings of the names of a family's members that have no, one and two rows of header. */
    public static final List<String> HEADER_SUFFIXES = List.of("", "WithNames", "WithNamesAndTypes");

    /** Reads the format. */
    public interface Input {
        /** Starts reading rows that have some or all of {@code columns}. */
        Reader open(InputStream source, List<Field> columns, FormatContext context);

        /** Works out the columns from the start of the data. */
        default List<Field> inferColumns(InputStream source, FormatContext context) throws IOException {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS, "This format does not say what its columns are; give a structure");
        }

        /** Returns whether columns that are not asked for cost nothing to pass over. */
        default boolean readsColumnsApart() {
            return false;
        }

        /** Returns an input that can tell its columns. */
        default Input inferring(Inference inference) {
            return new Input() {
                @Override
                public Reader open(InputStream source, List<Field> columns, FormatContext context) {
                    return Input.this.open(source, columns, context);
                }

                @Override
                public List<Field> inferColumns(InputStream source, FormatContext context) throws IOException {
                    return inference.inferColumns(source, context);
                }
            };
        }
    }

    /** See {@link Input#inferColumns}. It finds no columns in data that has no rows to tell them by. */
    public interface Inference {
        List<Field> inferColumns(InputStream source, FormatContext context) throws IOException;
    }

    /** Starts writing rows of {@code columns}. */
    public interface Output {
        Writer open(OutputStream target, List<Field> columns, FormatContext context);
    }

    /** Gives the rows of a stream, in order. */
    public interface Reader extends Closeable {
        /** Returns the next rows, or null at the end. A bad row fails with its line and column. */
        @Nullable
        LoadedBlock next() throws IOException;

        /** Frees what the reader holds, but not its stream. */
        @Override
        default void close() throws IOException {}
    }

    /** Takes the rows of a result, in order. */
    public interface Writer {
        void write(Block rows) throws IOException;

        /** Takes the row of WITH TOTALS, after all others. Formats that have no place for it leave it out. */
        default void writeTotals(Block totals) throws IOException {}

        /** Writes whatever follows the last row. */
        void finish() throws IOException;
    }

    /** Returns a format that is read and written, and whose columns can be told from its data. */
    public static Format of(List<String> names, String contentType, Input input, Inference inference, Output output) {
        return new Format(names, contentType, Optional.of(input.inferring(inference)), output);
    }
}
