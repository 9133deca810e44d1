package dev.pando.internal.file;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.text.Quoting;
import dev.pando.query.internal.syntax.FileClause;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Locale;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** How a whole file is compressed. */
enum Compression {
    NONE(""),
    GZIP("gz|gzip"),
    ZSTD("zst|zstd");

    private static final int BUFFER_BYTES = 1 << 16;
    private static final String OTHER_METHODS = "bz2|xz|lzma|lz4|br|brotli|deflate|snappy|zip|7z|tar|tgz";

    private final String names;

    Compression(String names) {
        this.names = names;
    }

    /** Returns the method that is named, or for {@link FileClause#AUTOMATIC} the one of the file's extension. */
    static Compression of(String method, String fileName) {
        boolean isAutomatic = method.equalsIgnoreCase(FileClause.AUTOMATIC);
        String name = (isAutomatic ? extensionOf(fileName) : method).toLowerCase(Locale.ROOT);
        for (Compression compression : values()) {
            if (name.matches(compression.names)) {
                return compression;
            }
        }
        if (isAutomatic ? name.matches(OTHER_METHODS) : !name.equals("none")) {
            throw new PandoException(
                    ErrorCode.NOT_IMPLEMENTED,
                    "The compression %s is not implemented; Pando has gzip and zstd".formatted(Quoting.string(name)));
        }
        return NONE;
    }

    /** Returns the extension that tells a file's format: the one before that of its compression. */
    static String formatExtensionOf(String fileName) {
        String last = extensionOf(fileName);
        return last.toLowerCase(Locale.ROOT).matches(GZIP.names + "|" + ZSTD.names)
                ? extensionOf(fileName.substring(0, fileName.length() - last.length() - 1))
                : last;
    }

    private static String extensionOf(String fileName) {
        int dot = fileName.lastIndexOf('.');
        return dot < 0 ? "" : fileName.substring(dot + 1);
    }

    /** Returns the unpacked bytes. Closing the result closes the source. */
    InputStream unpack(InputStream source) throws IOException {
        return switch (this) {
            case NONE -> source;
            case GZIP -> new GZIPInputStream(source, BUFFER_BYTES);
            case ZSTD -> new ZstdInputStreamNoFinalizer(source);
        };
    }

    /** Returns a stream that packs what it is given. Closing it closes the target. */
    OutputStream pack(OutputStream target, @Nullable Long level) throws IOException {
        int chosen = level == null ? 3 : level.intValue();
        int highest = this == GZIP ? Deflater.BEST_COMPRESSION : 22;
        if (chosen > highest) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS, "The level of %s is from 1 to %d".formatted(this, highest));
        }
        return switch (this) {
            case NONE -> target;
            case GZIP ->
                new GZIPOutputStream(target, BUFFER_BYTES) {
                    {
                        def.setLevel(chosen);
                    }
                };
            case ZSTD -> new ZstdOutputStreamNoFinalizer(target, chosen).setChecksum(true);
        };
    }
}
