package dev.pando.internal.file;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.internal.seam.Disk;
import dev.pando.query.internal.format.FileInput;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Objects;

/** Bytes in some format that can be read any number of times. */
public sealed interface DataSource {
    /** Returns the file's path, or else nothing. */
    String path();

    /** Returns the file's own name, or else nothing. */
    String name();

    InputStream open() throws IOException;

    /** Returns an error of reading this, with the file named. */
    PandoException failure(Exception cause);

    /** A file, which is unpacked as it is read. */
    record InFile(Disk disk, Path file, Compression compression) implements DataSource {
        @Override
        public String path() {
            return file.toString();
        }

        @Override
        public String name() {
            return String.valueOf(file.getFileName());
        }

        @Override
        public InputStream open() throws IOException {
            Disk.ReadableFile opened = disk.open(file);
            try {
                return compression.unpack(new FileInput(opened));
            } catch (IOException | RuntimeException e) {
                opened.close();
                throw e;
            }
        }

        @Override
        public PandoException failure(Exception cause) {
            if (cause instanceof PandoException known) {
                return known.withContext("In " + file);
            }
            return compression == Compression.NONE
                    ? new PandoException(
                            ErrorCode.CANNOT_READ_ALL_DATA, "Cannot read %s: %s".formatted(file, cause), cause)
                    : new PandoException(
                            ErrorCode.CANNOT_DECOMPRESS,
                            "Cannot unpack %s as %s: %s"
                                    .formatted(
                                            file,
                                            compression,
                                            Objects.requireNonNullElse(cause.getMessage(), "it is cut short")),
                            cause);
        }
    }

    /** The argument of {@code format()}. */
    record Inline(BytesColumn text) implements DataSource {
        @Override
        public String path() {
            return "";
        }

        @Override
        public String name() {
            return "";
        }

        @Override
        public InputStream open() {
            return new ByteArrayInputStream(text.bytes(), 0, text.length(0));
        }

        @Override
        public PandoException failure(Exception cause) {
            return cause instanceof PandoException known
                    ? known
                    : new PandoException(ErrorCode.CANNOT_READ_ALL_DATA, cause.toString(), cause);
        }
    }
}
