package dev.pando.internal.compression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class FrameCodecsTest {
    @Test
    void aFewBytesCannotClaimMillionsOfNumbers() {
        byte doubleDelta = (byte) 0x94;
        byte[] data = {1, 0, 0, 0, 0, 0, 5, 1, 0};

        assertThat(FrameCodecs.decode(doubleDelta, data, 4, "a test")).containsExactly(5, 6, 7, 8);
        assertThatThrownBy(() -> FrameCodecs.decode(doubleDelta, data, Frames.MOST_BYTES, "a test"))
                .hasMessageContaining("cannot hold 33554432 numbers");
    }
}
