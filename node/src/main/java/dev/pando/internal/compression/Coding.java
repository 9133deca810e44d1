package dev.pando.internal.compression;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.text.Quoting;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.InflaterInputStream;
import net.jpountz.lz4.LZ4FrameInputStream;
import net.jpountz.lz4.LZ4FrameOutputStream;

/** A way of compressing a body. Closing one of its streams closes the stream under it. */
public enum Coding {
    ZSTD,
    LZ4,
    GZIP,
    DEFLATE,
    /** What {@code compress=1} and {@code decompress=1} ask for. It is no content coding. */
    FRAMES;

    /** In order of preference. */
    private static final List<Coding> OF_HTTP = List.of(ZSTD, LZ4, GZIP, DEFLATE);

    private static final int BUFFER_BYTES = 32 * 1024;

    /** A request's header alone could make the node set its window aside: 32 MiB, where level 19 needs 8. */
    private static final int LARGEST_ZSTD_WINDOW_LOG = 25;

    /** Returns the coding that a {@code Content-Encoding} names, or nothing for the identity. */
    public static Optional<Coding> ofContent(String header) {
        return header.isBlank() || header.equalsIgnoreCase("identity")
                ? Optional.empty()
                : Optional.of(OF_HTTP.stream()
                        .filter(coding -> coding.token().equalsIgnoreCase(header.strip()))
                        .findFirst()
                        .orElseThrow(() -> new PandoException(
                                ErrorCode.NOT_IMPLEMENTED,
                                "The Content-Encoding %s is not implemented. Pando has zstd, lz4, gzip and deflate"
                                        .formatted(Quoting.string(header)))));
    }

    /** Returns the best of the codings that an {@code Accept-Encoding} allows. */
    public static Optional<Coding> accepted(String header) {
        List<String> tokens = Stream.of(
                        header.toLowerCase(Locale.ROOT).replace(" ", "").split(",", -1))
                .filter(offer -> !offer.matches(".*;q=0(\\.0*)?"))
                .map(offer -> offer.split(";", -1)[0])
                .toList();
        return OF_HTTP.stream()
                .filter(coding -> tokens.contains(coding.token()))
                .findFirst();
    }

    public String token() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Returns a stream whose flush sends all that was written. The level is from 1 to 9. */
    public OutputStream compressing(OutputStream target, int level) throws IOException {
        return switch (this) {
            case ZSTD -> new ZstdOutputStreamNoFinalizer(target, level);
            case LZ4 -> new LZ4FrameOutputStream(target, LZ4FrameOutputStream.BLOCKSIZE.SIZE_64KB);
            case GZIP ->
                new GZIPOutputStream(target, BUFFER_BYTES, /* syncFlush= */ true) {
                    {
                        def.setLevel(level);
                    }
                };
            case DEFLATE ->
                new DeflaterOutputStream(target, /* syncFlush= */ true) {
                    {
                        def.setLevel(level);
                    }
                };
            case FRAMES -> new FrameOutput(target);
        };
    }

    InputStream decompressing(InputStream source) throws IOException {
        return switch (this) {
            case ZSTD -> new ZstdInputStreamNoFinalizer(source).setLongMax(LARGEST_ZSTD_WINDOW_LOG);
            case LZ4 -> new LZ4FrameInputStream(source);
            case GZIP -> new GZIPInputStream(source, BUFFER_BYTES);
            case DEFLATE -> new InflaterInputStream(source);
            case FRAMES -> new FrameInput(source, "the request, which decompress=1 says is compressed,");
        };
    }
}
