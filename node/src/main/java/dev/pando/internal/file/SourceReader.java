package dev.pando.internal.file;

import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.Field;
import dev.pando.query.internal.format.Format;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.format.LoadedBlock;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the rows of some sources, one after the other. Its errors name the file. */
public final class SourceReader implements AutoCloseable {
    private final Iterator<DataSource> remaining;
    private final Format.Input format;
    private final List<Field> columns;
    private final FormatContext context;
    private @Nullable DataSource source;
    private InputStream data = InputStream.nullInputStream();
    private Format.Reader reader = () -> null;

    public SourceReader(List<DataSource> sources, Format.Input format, List<Field> columns, FormatContext context) {
        this.remaining = sources.iterator();
        this.format = format;
        this.columns = columns;
        this.context = context;
    }

    /** Returns the columns of the first source that has any. */
    public static List<Field> inferColumns(List<DataSource> sources, Format.Input format, FormatContext context) {
        for (DataSource source : sources) {
            List<Field> columns;
            try (InputStream data = source.open()) {
                columns = format.inferColumns(data, context);
            } catch (IOException | PandoException e) {
                PandoException failure = source.failure(e);
                throw failure.code() == ErrorCode.QUERY_WAS_CANCELLED || failure.code() == ErrorCode.TIMEOUT_EXCEEDED
                        ? failure
                        : cannotInfer(failure.reason());
            }
            Set<String> names = new HashSet<>();
            for (Field column : columns) {
                if (column.name().isEmpty() || !names.add(column.name())) {
                    throw source.failure(cannotInfer(
                            column.name().isEmpty()
                                    ? "One has no name"
                                    : "Two are named " + Quoting.string(column.name())));
                }
            }
            if (!columns.isEmpty()) {
                return columns;
            }
        }
        throw cannotInfer(sources.isEmpty() ? "No file matches the path" : "The data has no values");
    }

    private static PandoException cannotInfer(String reason) {
        return new PandoException(
                ErrorCode.CANNOT_EXTRACT_TABLE_STRUCTURE,
                "The columns cannot be told from the data; give a structure. " + reason);
    }

    /** Returns the source of the last block. */
    DataSource source() {
        return requireNonNull(source);
    }

    /** Returns the next rows, or null at the end. */
    public @Nullable LoadedBlock next() {
        try {
            LoadedBlock block = reader.next();
            while (block == null && remaining.hasNext()) {
                context.query().checkNotCancelled();
                close();
                source = remaining.next();
                data = source.open();
                reader = format.open(data, columns, context);
                block = reader.next();
            }
            return block;
        } catch (IOException | PandoException e) {
            throw source().failure(e);
        }
    }

    @Override
    public void close() {
        InputStream last = data;
        try (last) {
            reader.close();
        } catch (IOException e) {
            throw source().failure(e);
        } finally {
            data = InputStream.nullInputStream();
            reader = () -> null;
        }
    }
}
