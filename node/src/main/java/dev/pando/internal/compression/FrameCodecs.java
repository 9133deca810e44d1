package dev.pando.internal.compression;

import com.github.luben.zstd.Zstd;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;

/** Decodes the data of a frame. The methods for numbers occur only in parts. */
final class FrameCodecs {
    private static final int DELTA = 0x92;
    private static final int DOUBLE_DELTA = 0x94;
    private static final int GORILLA = 0x95;
    private static final int CHAIN = 0x91;

    /** After 1 to 5 one-bits, a difference of differences has so many bits: its sign, and its size less one. */
    private static final int[] DOUBLE_DELTA_BITS = {0, 7, 9, 12, 32, 64};

    private FrameCodecs() {}

    static boolean knows(byte method) {
        return method == Frames.NONE
                || method == Frames.LZ4
                || method == Frames.ZSTD
                || List.of(DELTA, DOUBLE_DELTA, GORILLA, CHAIN).contains(method & 0xFF);
    }

    static PandoException unknown(byte method, String source) {
        String name = switch (method & 0xFF) {
            case 0x93 -> "T64";
            case 0x96, 0x97 -> "encryption";
            case 0x98 -> "FPC";
            case 0x9A -> "GCD";
            default -> "0x%02x".formatted(method);
        };
        return new PandoException(
                ErrorCode.UNKNOWN_COMPRESSION_METHOD,
                "A frame of %s has the method %s, which Pando cannot read".formatted(source, name));
    }

    static byte[] decode(byte method, byte[] data, int plainSize, String source) {
        if (!knows(method)) {
            throw unknown(method, source);
        }
        return switch (method) {
            case Frames.NONE -> data;
            case Frames.LZ4 -> Frames.LZ4_FACTORY.safeDecompressor().decompress(data, plainSize);
            case Frames.ZSTD -> Zstd.decompress(data, plainSize);
            case (byte) CHAIN -> chain(data, source);
            default -> numbers(method & 0xFF, Frames.fields(data), plainSize);
        };
    }

    /** A chain lists its methods, and then has frames without checksums, each inside the next. */
    private static byte[] chain(byte[] data, String source) {
        int methods = data[0] & 0xFF;
        byte[] frame = Arrays.copyOfRange(data, 1 + methods, data.length);
        for (int left = methods; left > 0; left--) {
            int plainSize = Frames.fields(frame).getInt(Frames.HEADER_BYTES - Integer.BYTES);
            if (frame[0] == (byte) CHAIN || plainSize < 0 || plainSize > Frames.MOST_BYTES) {
                throw new IllegalArgumentException("a chain of methods is malformed");
            }
            frame = decode(frame[0], Arrays.copyOfRange(frame, Frames.HEADER_BYTES, frame.length), plainSize, source);
        }
        return frame;
    }

    /** Each starts with the width of a number, a spare byte, and the bytes that make no whole number. */
    private static byte[] numbers(int method, ByteBuffer in, int plainSize) {
        int width = in.get();
        if (Integer.bitCount(width) != 1 || width > Long.BYTES) {
            throw new IllegalArgumentException("a number cannot have %d bytes".formatted(width));
        }
        int count = plainSize / width;
        // No method spends less than a bit on a number.
        if (count > (long) in.remaining() * Byte.SIZE) {
            throw new IllegalArgumentException("%d bytes cannot hold %d numbers".formatted(in.remaining(), count));
        }
        ByteBuffer plain = ByteBuffer.allocate(plainSize);
        in.position(2).get(plain.array(), 0, plainSize % width);
        plain.position(plainSize % width);
        LongConsumer out = value -> {
            for (int at = 0; at < width; at++) {
                plain.put((byte) (value >>> (Byte.SIZE * at)));
            }
        };
        if (method == DELTA) {
            long value = 0;
            for (int i = 0; i < count; i++) {
                value += word(in, width);
                out.accept(value);
            }
        } else if (count > 0) {
            in.position(in.position() + Integer.BYTES);
            long first = word(in, width);
            out.accept(first);
            if (method == GORILLA) {
                gorilla(first, new Bits(in), count, width, out);
            } else if (count > 1) {
                doubleDelta(first, word(in, width), new Bits(in), count, out);
            }
        }
        return plain.array();
    }

    private static void doubleDelta(long first, long firstDelta, Bits bits, int count, LongConsumer out) {
        long delta = firstDelta;
        long value = first + delta;
        out.accept(value);
        for (int i = 2; i < count; i++) {
            int ones = 0;
            while (ones < DOUBLE_DELTA_BITS.length - 1 && bits.read(1) == 1) {
                ones++;
            }
            if (ones > 0) {
                delta += (bits.read(1) == 1 ? -1 : 1) * (bits.read(DOUBLE_DELTA_BITS[ones] - 1) + 1);
            }
            value += delta;
            out.accept(value);
        }
    }

    /** A value differs from the last in a window of bits, which is given anew only when it moves. */
    private static void gorilla(long first, Bits bits, int count, int width, LongConsumer out) {
        long value = first;
        int lengthBits = 4 + Integer.numberOfTrailingZeros(width);
        int leading = 0;
        int length = 0;
        for (int i = 1; i < count; i++) {
            if (bits.read(1) == 1) {
                if (bits.read(1) == 1) {
                    leading = (int) bits.read(lengthBits - 1);
                    length = (int) bits.read(lengthBits);
                }
                value ^= bits.read(length) << (width * Byte.SIZE - leading - length);
            }
            out.accept(value);
        }
    }

    private static long word(ByteBuffer in, int width) {
        long value = 0;
        for (int at = 0; at < width; at++) {
            value |= (in.get() & 0xFFL) << (Byte.SIZE * at);
        }
        return value;
    }

    /** Reads bits, the highest of each byte first. */
    private static final class Bits {
        private final ByteBuffer in;
        private int current;
        private int left;

        Bits(ByteBuffer in) {
            this.in = in;
        }

        long read(int count) {
            long value = 0;
            for (int bit = 0; bit < count; bit++) {
                if (left == 0) {
                    current = in.get();
                    left = Byte.SIZE;
                }
                value = value << 1 | (current >> --left & 1);
            }
            return value;
        }
    }
}
