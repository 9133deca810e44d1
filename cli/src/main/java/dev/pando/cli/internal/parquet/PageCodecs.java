package dev.pando.cli.internal.parquet;

import com.github.luben.zstd.Zstd;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.xerial.snappy.Snappy;

/** Compresses pages without Hadoop's codecs. */
final class PageCodecs implements CompressionCodecFactory {
    private static final int MAX_PAGE_BYTES = 1 << 30;

    /** No method here packs more bytes than this into one; zstd comes nearest. */
    private static final long BEST_RATIO = 1 << 15;

    /** Returns the method that a value of {@code output_format_parquet_compression_method} names. */
    static CompressionCodecName named(String method) {
        return switch (method.toLowerCase(Locale.ROOT)) {
            case "none" -> CompressionCodecName.UNCOMPRESSED;
            case "snappy" -> CompressionCodecName.SNAPPY;
            case "gzip" -> CompressionCodecName.GZIP;
            case "zstd" -> CompressionCodecName.ZSTD;
            case "lz4" -> CompressionCodecName.LZ4_RAW;
            default -> throw unsupported(method);
        };
    }

    @Override
    public BytesInputCompressor getCompressor(CompressionCodecName name) {
        return new Codec(name);
    }

    @Override
    public BytesInputDecompressor getDecompressor(CompressionCodecName name) {
        return new Codec(name);
    }

    @Override
    public void release() {}

    private static PandoException unsupported(Object method) {
        return new PandoException(
                ErrorCode.NOT_IMPLEMENTED,
                "Parquet's compression %s is not implemented; Pando has none, snappy, gzip, zstd and lz4 (raw)"
                        .formatted(method));
    }

    private record Codec(CompressionCodecName name) implements BytesInputCompressor, BytesInputDecompressor {
        @Override
        public CompressionCodecName getCodecName() {
            return name;
        }

        @Override
        public BytesInput compress(BytesInput page) throws IOException {
            if (name == CompressionCodecName.UNCOMPRESSED) {
                return page;
            }
            byte[] bytes = bytesOf(page);
            return BytesInput.from(
                    switch (name) {
                        case SNAPPY -> Snappy.compress(bytes);
                        case ZSTD -> Zstd.compress(bytes);
                        case LZ4_RAW ->
                            LZ4Factory.safeInstance().fastCompressor().compress(bytes);
                        case GZIP -> gzip(bytes);
                        default -> throw unsupported(name);
                    });
        }

        @Override
        public BytesInput decompress(BytesInput page, int size) throws IOException {
            if (name == CompressionCodecName.UNCOMPRESSED || size == 0) {
                return size == 0 ? BytesInput.empty() : page;
            }
            byte[] packed = bytesOf(page);
            if (size < 0 || size > Math.min(MAX_PAGE_BYTES, BEST_RATIO * packed.length)) {
                throw new IOException("A page of %d bytes claims to hold %d".formatted(packed.length, size));
            }
            byte[] bytes = new byte[size];
            long unpacked = switch (name) {
                // Snappy's native code does not check the room that it is given.
                case SNAPPY ->
                    Snappy.uncompressedLength(packed) == size
                            ? Snappy.uncompress(packed, 0, packed.length, bytes, 0)
                            : -1;
                case ZSTD -> Zstd.decompress(bytes, packed);
                case LZ4_RAW -> LZ4Factory.safeInstance().safeDecompressor().decompress(packed, bytes);
                case GZIP -> gunzip(packed, bytes);
                default -> throw unsupported(name);
            };
            if (unpacked != size) {
                throw new IOException("A page does not hold the %d bytes that it claims".formatted(size));
            }
            return BytesInput.from(bytes);
        }

        @Override
        public void decompress(ByteBuffer input, int packedSize, ByteBuffer output, int size) throws IOException {
            output.put(bytesOf(decompress(BytesInput.from(input.slice(input.position(), packedSize)), size)));
        }

        @Override
        public void release() {}

        private static byte[] bytesOf(BytesInput page) throws IOException {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream(Math.toIntExact(page.size()));
            page.writeAllTo(bytes);
            return bytes.toByteArray();
        }

        private static byte[] gzip(byte[] bytes) throws IOException {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            try (OutputStream out = new GZIPOutputStream(packed)) {
                out.write(bytes);
            }
            return packed.toByteArray();
        }

        private static int gunzip(byte[] packed, byte[] into) throws IOException {
            try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
                return in.readNBytes(into, 0, into.length);
            }
        }
    }
}
