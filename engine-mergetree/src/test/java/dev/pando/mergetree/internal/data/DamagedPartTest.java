package dev.pando.mergetree.internal.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.PandoException;
import dev.pando.mergetree.internal.state.WrittenPart;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class DamagedPartTest extends PartsTestBase {
    private static final String COLUMNS = "k; a; b; s";

    private WrittenPart write(int rows) {
        table.create("k UInt32; a UInt64; b UInt64; s String", "", "k", "index_granularity=" + rows / 3);
        return table.insert(rows, "n; n * n * 6364136223846793005; n * n * 1442695040888963407; toString(n % 7)")
                .get(0);
    }

    @Test
    void m2EveryFlippedByteOfASmallPartIsNoticed() throws IOException {
        WrittenPart part = write(9);
        byte[] original = Files.readAllBytes(table.directoryOf(part).resolve("part.pando"));
        for (int position = 0; position < original.length; position++) {
            assertNoticed(part, "part.pando", flipped(original, position));
        }
    }

    @Test
    void m2EveryFlippedByteOfCodecsAndIndexesIsNoticed() throws IOException {
        table.create("k UInt32; a UInt64; b UInt64; s String", "", "k");
        table.setCodecs("a", "Delta; ZSTD");
        table.setCodecs("b", "T64");
        table.setCodecs("s", "LZ4HC");
        table.addIndex("by_extremes", "k", "minmax", 1);
        table.addIndex("by_set", "k", "set(0)", 1);
        WrittenPart part = table.insert(3, "n; n * n; n; toString(n)").get(0);
        byte[] original = Files.readAllBytes(table.directoryOf(part).resolve("part.pando"));

        for (int position = 0; position < original.length; position++) {
            assertNoticed(part, "part.pando", flipped(original, position));
        }
    }

    @Test
    void m2DamageToAnyFileOfALargePartNamesTheFile() throws IOException {
        WrittenPart part = write(30_000);
        assertThat(table.filesOf(part)).containsExactly("1.data", "2.data", "part.pando");
        for (String name : table.filesOf(part)) {
            byte[] original = Files.readAllBytes(table.directoryOf(part).resolve(name));
            for (int position : new int[] {0, original.length / 2, original.length - 1}) {
                assertNoticed(part, name, flipped(original, position));
                assertNoticed(part, name, Arrays.copyOf(original, position));
            }
            assertNoticed(part, name, Arrays.copyOf(original, original.length + 1));
            assertNoticed(part, name, null);
        }
    }

    @Test
    void m2AWholeFileFromElsewhereIsNoticed() throws IOException {
        WrittenPart other = write(30_003);
        WrittenPart part = write(30_000);
        Path directory = table.directoryOf(part);

        assertNoticed(part, "1.data", Files.readAllBytes(directory.resolve("2.data")));
        assertNoticed(
                part, "part.pando", Files.readAllBytes(table.directoryOf(other).resolve("part.pando")));
    }

    @Test
    void verifyRefusesAFileThatDoesNotBelong() throws IOException {
        WrittenPart part = write(9);
        Files.createFile(table.directoryOf(part).resolve("stray"));

        assertThatThrownBy(() -> table.operations.verify(part, table.directoryOf(part)))
                .hasMessageContaining("stray");
    }

    @Test
    void aScanReadsNoFileThatItDoesNotNeed() throws IOException {
        WrittenPart part = write(30_000);

        Files.delete(table.directoryOf(part).resolve("2.data"));
        assertThat(table.select("b", "s = 'none' AND b > 0")).isEmpty();

        Files.delete(table.directoryOf(part).resolve("part.pando"));
        table.reopen();
        assertThat(table.read("", "").rowCount()).isEqualTo(30_000);
        assertThat(table.select("b", "_partition_id = 'other'")).isEmpty();
    }

    /** Replaces a file, or deletes it if {@code damaged} is null, and puts it back afterwards. */
    private void assertNoticed(WrittenPart part, String name, byte[] damaged) throws IOException {
        Path file = table.directoryOf(part).resolve(name);
        byte[] original = Files.readAllBytes(file);
        Files.delete(file);
        if (damaged != null) {
            Files.write(file, damaged);
        }
        table.reopen();
        for (Runnable use : List.<Runnable>of(
                () -> table.read(COLUMNS, "k > 0"), () -> table.operations.verify(part, file.getParent()))) {
            assertThatThrownBy(use::run).isInstanceOf(PandoException.class).hasMessageContaining(file.toString());
        }
        Files.write(file, original);
        table.operations.verify(part, file.getParent());
    }

    private static byte[] flipped(byte[] original, int position) {
        byte[] bytes = original.clone();
        bytes[position] = (byte) (bytes[position] ^ (1 << (position % 8)));
        return bytes;
    }
}
