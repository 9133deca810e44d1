package dev.pando.core.internal.binary;

import com.dynatrace.hash4j.hashing.HashStream128;
import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.pando.core.internal.seam.Scheduler;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Consumer;

/** 128 bits that identify something: an XXH3 hash of its bytes, or a random draw. */
public record Hash128(long high, long low) implements Comparable<Hash128> {
    public static Hash128 of(byte[] bytes) {
        Digest digest = new Digest();
        digest.add(bytes, 0, bytes.length);
        return digest.finish();
    }

    /** Returns the hash of what {@code contents} writes. */
    public static Hash128 ofEncoded(Consumer<ByteWriter> contents) {
        ByteWriter out = new ByteWriter();
        contents.accept(out);
        return of(out.toByteArray());
    }

    public static Hash128 random(Scheduler scheduler) {
        return new Hash128(scheduler.randomLong(), scheduler.randomLong());
    }

    /** Reads what {@link #toString} wrote, or returns nothing for any other text. */
    public static Optional<Hash128> parse(String text) {
        return text.matches("[0-9a-f]{32}")
                ? Optional.of(new Hash128(
                        HexFormat.fromHexDigitsToLong(text, 0, 16), HexFormat.fromHexDigitsToLong(text, 16, 32)))
                : Optional.empty();
    }

    public static Hash128 read(ByteReader reader) {
        return new Hash128(reader.readLong(), reader.readLong());
    }

    public void write(ByteWriter writer) {
        writer.writeLong(high);
        writer.writeLong(low);
    }

    @Override
    public int compareTo(Hash128 other) {
        return high != other.high ? Long.compareUnsigned(high, other.high) : Long.compareUnsigned(low, other.low);
    }

    /** Returns 32 hexadecimal digits. */
    @Override
    public String toString() {
        return HexFormat.of().toHexDigits(high) + HexFormat.of().toHexDigits(low);
    }

    /** Hashes bytes that arrive in pieces. How they are cut makes no difference. */
    public static final class Digest {
        private final HashStream128 stream = Hashing.xxh3_128().hashStream();

        public void add(byte[] bytes, int offset, int length) {
            stream.putBytes(bytes, offset, length);
        }

        public Hash128 finish() {
            HashValue128 value = stream.get();
            return new Hash128(value.getMostSignificantBits(), value.getLeastSignificantBits());
        }
    }
}
