package dev.pando.core.internal.binary;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.util.function.Consumer;
import java.util.zip.CRC32C;

/**
 * One kind of stored or sent structure. Its bytes are a tag of 4 letters, a version byte, the contents, and a CRC32C of
 * all that, in 4 bytes.
 *
 * @param version the version that is written, and the only one that is read
 */
public record Envelope(String tag, int version) {
    private static final int TAG_BYTES = 4;
    private static final int HEADER_BYTES = TAG_BYTES + 1;

    public Envelope {
        if (tag.length() != TAG_BYTES) {
            throw new IllegalArgumentException("A tag has 4 letters, unlike " + tag);
        }
    }

    public byte[] seal(Consumer<ByteWriter> contents) {
        ByteWriter writer = new ByteWriter();
        writer.write(tag.getBytes(US_ASCII), 0, TAG_BYTES);
        writer.writeByte(version);
        contents.accept(writer);
        writer.writeInt(checksum(writer.array(), 0, writer.size()));
        return writer.toByteArray();
    }

    /**
     * Verifies the bytes and returns a reader of the contents.
     *
     * @param source where the bytes came from, such as a file's path, for the error
     */
    public ByteReader open(byte[] bytes, Object source) {
        if (!isIntact(bytes)) {
            throw new PandoException(
                    ErrorCode.CHECKSUM_DOESNT_MATCH,
                    "%s is damaged: its %d bytes do not match their checksum".formatted(source, bytes.length));
        }
        if (!tag.equals(new String(bytes, 0, TAG_BYTES, US_ASCII))) {
            throw new PandoException(
                    ErrorCode.CORRUPTED_DATA, "%s does not start with the tag %s".formatted(source, tag));
        }
        int found = bytes[TAG_BYTES] & 0xFF;
        if (found != version) {
            throw new PandoException(
                    ErrorCode.UNKNOWN_FORMAT_VERSION,
                    "%s has format version %d, but this Pando reads version %d".formatted(source, found, version));
        }
        return new ByteReader(bytes, HEADER_BYTES, bytes.length - Integer.BYTES - HEADER_BYTES);
    }

    /** Returns whether the bytes of an envelope, of any tag and version, match their checksum. */
    public static boolean isIntact(byte[] bytes) {
        int checked = bytes.length - Integer.BYTES;
        return checked >= HEADER_BYTES
                && new ByteReader(bytes, checked, Integer.BYTES).readInt() == checksum(bytes, 0, checked);
    }

    /** Returns the CRC32C of a run of bytes. */
    public static int checksum(byte[] bytes, int offset, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, offset, length);
        return (int) crc.getValue();
    }
}
