package dev.pando.mergetree.internal.schema;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import java.util.Arrays;

/** SipHash-2-4 with a key of zero, ended as ClickHouse ends it to get 128 bits, which no library does. */
public final class SipHash {
    private long first = 0x736f6d6570736575L;
    private long second = 0x646f72616e646f6dL;
    private long third = 0x6c7967656e657261L;
    private long fourth = 0x7465646279746573L;

    private SipHash() {}

    public static byte[] hash128(byte[] message) {
        // The message is padded to whole words, and its length goes in the very last byte.
        byte[] padded = Arrays.copyOf(message, (message.length / Long.BYTES + 1) * Long.BYTES);
        padded[padded.length - 1] = (byte) message.length;
        SipHash state = new SipHash();
        for (ByteReader words = new ByteReader(padded); words.remaining() > 0; ) {
            long word = words.readLong();
            state.fourth ^= word;
            state.mix(2);
            state.first ^= word;
        }
        state.third ^= 0xFF;
        state.mix(4);
        ByteWriter hash = new ByteWriter();
        hash.writeLong(state.first ^ state.second);
        hash.writeLong(state.third ^ state.fourth);
        return hash.toByteArray();
    }

    private void mix(int rounds) {
        for (int round = 0; round < rounds; round++) {
            first += second;
            third += fourth;
            second = Long.rotateLeft(second, 13) ^ first;
            fourth = Long.rotateLeft(fourth, 16) ^ third;
            first = Long.rotateLeft(first, 32) + fourth;
            third += second;
            second = Long.rotateLeft(second, 17) ^ third;
            fourth = Long.rotateLeft(fourth, 21) ^ first;
            third = Long.rotateLeft(third, 32);
        }
    }
}
