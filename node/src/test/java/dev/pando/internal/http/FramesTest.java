package dev.pando.internal.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.Address;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class FramesTest {
    @Test
    void everyCutAndEveryFlippedBitIsNoticed() throws IOException {
        ByteArrayOutputStream wire = new ByteArrayOutputStream();
        FrameWriter writer = new FrameWriter(wire);
        writer.write(new byte[] {1, 2});
        writer.flush();
        writer.flush();
        writer.write(3);
        writer.finish();
        byte[] whole = wire.toByteArray();
        assertThat(read(whole)).containsExactly(1, 2, 3);

        for (int bit = 0; bit < whole.length * 8; bit++) {
            byte[] cut = Arrays.copyOf(whole, bit / 8);
            byte[] flipped = whole.clone();
            flipped[bit / 8] ^= (byte) (1 << (bit % 8));
            assertThatThrownBy(() -> read(cut)).hasMessageContainingAll("NETWORK_ERROR", "cut short");
            assertThatThrownBy(() -> read(flipped)).hasMessageContaining("NETWORK_ERROR");
        }
    }

    private static byte[] read(byte[] wire) throws IOException {
        return new FrameReader(new ByteArrayInputStream(wire), new Address("localhost", 1)).readAllBytes();
    }
}
