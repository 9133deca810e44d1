package dev.pando.internal.clickhouse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.internal.binary.SipHash;
import dev.pando.core.type.TupleType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.Optional;

/**
 * The name of a stream, which grows on the way from a column down to its values.
 *
 * @param arrayDepth the arrays passed on that way
 * @param nested the name of the Nested whose lengths this column shares, while no step has been taken
 */
record StreamName(String text, int arrayDepth, Optional<String> nested) {
    private static final int LONGEST_FILE_STEM = 127;

    static StreamName of(String column) {
        int dot = column.indexOf('.');
        return new StreamName(
                escaped(column),
                0,
                dot > 0 && dot < column.length() - 1
                        ? Optional.of(escaped(column.substring(0, dot)))
                        : Optional.empty());
    }

    static String escaped(String name) {
        StringBuilder text = new StringBuilder();
        for (byte letter : name.getBytes(UTF_8)) {
            text.append(
                    letter > 0 && (Character.isLetterOrDigit(letter) || letter == '_')
                            ? Character.toString(letter)
                            : "%" + HexFormat.of().withUpperCase().toHexDigits(letter));
        }
        return text.toString();
    }

    /** Returns what a stream's files are called before their extension. */
    static String fileStem(String stream) {
        return stream.length() <= LONGEST_FILE_STEM ? stream : hashed(stream);
    }

    static String hashed(String stream) {
        ByteBuffer hash =
                ByteBuffer.wrap(SipHash.hash128(stream.getBytes(UTF_8))).order(ByteOrder.LITTLE_ENDIAN);
        return HexFormat.of().toHexDigits(hash.getLong(Long.BYTES))
                + HexFormat.of().toHexDigits(hash.getLong(0));
    }

    String arrayLengths() {
        return nested.orElse(text) + ".size" + arrayDepth;
    }

    String nulls() {
        return text + ".null";
    }

    String dictionary() {
        return text + ".dict";
    }

    String stringLengths() {
        return text + ".size";
    }

    String sparseGaps() {
        return text + ".sparse.idx";
    }

    StreamName elements() {
        return new StreamName(text, arrayDepth + 1, Optional.empty());
    }

    StreamName element(TupleType tuple, int position) {
        return new StreamName(
                text + "%2E"
                        + escaped(
                                tuple.names().isEmpty()
                                        ? Integer.toString(position + 1)
                                        : tuple.names().get(position)),
                arrayDepth,
                Optional.empty());
    }
}
