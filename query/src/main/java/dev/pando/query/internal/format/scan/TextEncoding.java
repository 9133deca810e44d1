package dev.pando.query.internal.format.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.stream.IntStream;

/** Tells a text's encoding from its first bytes, and gives the text as UTF-8. Any other bytes pass as they are. */
public final class TextEncoding {
    private static final int SIGNATURE_BYTES = 8;

    private TextEncoding() {}

    /** Returns the text without its byte order mark. It refuses what a String column would otherwise take for rows. */
    public static InputStream asUtf8(InputStream source) throws IOException {
        byte[] head = source.readNBytes(SIGNATURE_BYTES);
        if (startsWith(head, 0x1F, 0x8B, 0x08)
                || startsWith(head, 0x28, 0xB5, 0x2F, 0xFD)
                || startsWith(head, 'P', 'K', 3, 4)) {
            throw new PandoException(ErrorCode.INCORRECT_DATA, "The data is compressed, and not text; unpack it first");
        }
        if (startsWith(head, 'P', 'A', 'R', '1', 0x15)) {
            throw new PandoException(ErrorCode.INCORRECT_DATA, "The data is in the Parquet format, and not text");
        }
        PushbackInputStream text = new PushbackInputStream(source, SIGNATURE_BYTES);
        int mark = startsWith(head, 0xEF, 0xBB, 0xBF) ? 3 : 0;
        text.unread(head, mark, head.length - mark);
        return wideCharsetOf(head)
                .<InputStream>map(charset -> new Transcoded(text, charset))
                .orElse(text);
    }

    private static Optional<Charset> wideCharsetOf(byte[] head) {
        if (startsWith(head, 0xFF, 0xFE, 0, 0) || startsWith(head, 0, 0, 0xFE, 0xFF)) {
            return Optional.of(Charset.forName("UTF-32"));
        }
        if (startsWith(head, 0xFF, 0xFE) || startsWith(head, 0xFE, 0xFF)) {
            return Optional.of(StandardCharsets.UTF_16);
        }
        if (isZeroAtEveryOther(head, 1)) {
            return Optional.of(StandardCharsets.UTF_16LE);
        }
        return isZeroAtEveryOther(head, 0) ? Optional.of(StandardCharsets.UTF_16BE) : Optional.empty();
    }

    private static boolean isZeroAtEveryOther(byte[] head, int first) {
        return head.length == SIGNATURE_BYTES
                && IntStream.range(0, head.length).allMatch(i -> (head[i] == 0) == (i % 2 == first));
    }

    private static boolean startsWith(byte[] head, int... prefix) {
        return head.length >= prefix.length
                && IntStream.range(0, prefix.length).allMatch(i -> head[i] == (byte) prefix[i]);
    }

    private static final class Transcoded extends InputStream {
        private final Reader text;
        private final Charset charset;
        private final char[] characters = new char[8192];
        private ByteBuffer ready = ByteBuffer.allocate(0);

        Transcoded(InputStream source, Charset charset) {
            this.text = new InputStreamReader(source, charset.newDecoder());
            this.charset = charset;
        }

        @Override
        public int read() throws IOException {
            return fill() ? ready.get() & 0xFF : -1;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (length > 0 && !fill()) {
                return -1;
            }
            int count = Math.min(length, ready.remaining());
            ready.get(into, offset, count);
            return count;
        }

        private boolean fill() throws IOException {
            if (ready.hasRemaining()) {
                return true;
            }
            try {
                int count = Math.max(0, text.read(characters, 0, characters.length - 1));
                if (count > 0 && Character.isHighSurrogate(characters[count - 1])) {
                    characters[count++] = (char) text.read();
                }
                ready = UTF_8.encode(CharBuffer.wrap(characters, 0, count));
                return count > 0;
            } catch (CharacterCodingException e) {
                throw new PandoException(
                        ErrorCode.INCORRECT_DATA,
                        "The data starts as %s, but is damaged or cut short".formatted(charset),
                        e);
            }
        }
    }
}
