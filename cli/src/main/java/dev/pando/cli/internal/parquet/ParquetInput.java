package dev.pando.cli.internal.parquet;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Disk;
import dev.pando.query.internal.format.FileInput;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;

/** Parquet is read from its end, so a stream that is no file is first copied to a temporary one. */
final class ParquetInput implements InputFile, Closeable {
    private final FileInput file;
    private final boolean isCopy;

    ParquetInput(InputStream source) throws IOException {
        this.isCopy = !(source instanceof FileInput);
        this.file = source instanceof FileInput given ? given : new FileInput(Copy.of(source));
    }

    @Override
    public long getLength() {
        return file.size();
    }

    @Override
    public SeekableInputStream newStream() {
        return new DelegatingSeekableInputStream(file) {
            @Override
            public long getPos() {
                return file.position();
            }

            @Override
            public void seek(long position) throws IOException {
                file.seek(position);
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public void close() {
        if (isCopy) {
            file.close();
        }
    }

    /** The library's messages call the input by this. */
    @Override
    public String toString() {
        return "It";
    }

    private record Copy(FileChannel channel, long size) implements Disk.ReadableFile {
        static Copy of(InputStream source) throws IOException {
            FileChannel channel = FileChannel.open(
                    Files.createTempFile("pando", ".parquet"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
            try {
                return new Copy(channel, source.transferTo(Channels.newOutputStream(channel)));
            } catch (IOException | RuntimeException e) {
                channel.close();
                throw e;
            }
        }

        @Override
        public void read(long position, byte[] into, int offset, int length) {
            try {
                new DataInputStream(Channels.newInputStream(channel.position(position)))
                        .readFully(into, offset, length);
            } catch (IOException e) {
                throw failure(e);
            }
        }

        @Override
        public void close() {
            try {
                channel.close();
            } catch (IOException e) {
                throw failure(e);
            }
        }

        private static PandoException failure(IOException cause) {
            return new PandoException(
                    ErrorCode.CANNOT_READ_FROM_FILE_DESCRIPTOR, "Cannot use a temporary file: " + cause, cause);
        }
    }
}
