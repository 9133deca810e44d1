package dev.pando.core.internal.seam;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What every binding of {@link Disk} must do. */
public abstract class DiskContract {
    protected abstract Disk disk();

    /** Returns an empty directory, the same one throughout a test. */
    protected abstract Path root();

    @Test
    void createReplacesAndAppendCuts() {
        write("file", "a much longer text");
        Path file = write("file", "abcdef");
        try (Disk.WritableFile out = disk().append(file, 2)) {
            out.write("-Z-".getBytes(UTF_8), 1, 1);
        }

        assertThat(read(file)).isEqualTo("abZ");
        assertThatThrownBy(() -> disk().append(file, 4)).hasMessageContaining("CANNOT_READ_ALL_DATA");
    }

    @Test
    void readsExactlyWhatIsAskedFor() {
        String text = "0123456".repeat(100_000);
        Path file = write("file", text);
        byte[] into = new byte[3];

        assertThat(read(file)).isEqualTo(text);
        try (Disk.ReadableFile in = disk().open(file)) {
            in.read(9, into, 1, 2);
            assertThat(into).containsExactly(0, '2', '3');
            assertThatThrownBy(() -> in.read(text.length() - 2, into, 0, 3))
                    .hasMessageContainingAll("CANNOT_READ_ALL_DATA", file.toString());
        }
    }

    @Test
    void missingFilesAreNamed() {
        Path missing = root().resolve("missing");
        List<Runnable> calls = List.of(
                () -> disk().open(missing),
                () -> disk().append(missing, 0),
                () -> disk().create(missing.resolve("child")),
                () -> disk().createDirectory(missing.resolve("child")),
                () -> disk().rename(missing, root().resolve("other")),
                () -> disk().link(missing, root().resolve("other")));

        for (Runnable call : calls) {
            assertThatThrownBy(call::run).hasMessageContainingAll("FILE_DOESNT_EXIST", missing.toString());
        }
        disk().delete(missing);
        assertThat(disk().list(missing)).isEmpty();
        assertThat(disk().list(root())).isEmpty();
    }

    @Test
    void renamesLinksAndDeletes() {
        Path directory = root().resolve("directory");
        disk().createDirectory(directory);
        disk().createDirectory(directory);
        disk().rename(write("directory/new", "new"), write("directory/b", "old"));
        disk().link(directory.resolve("b"), directory.resolve("a"));
        disk().link(directory.resolve("b"), root().resolve("kept"));

        assertThat(disk().isDirectory(directory)).isTrue();
        assertThat(disk().list(directory)).containsExactly("a", "b");
        disk().delete(directory);
        assertThat(disk().exists(directory)).isFalse();
        assertThat(read(root().resolve("kept"))).isEqualTo("new");
    }

    @Test
    void interruptsStopNothing() {
        Thread.currentThread().interrupt();
        Path file = write("file", "text");
        disk().syncDirectory(root());
        disk().tryLock(root().resolve("lock")).orElseThrow().close();

        assertThat(read(file)).isEqualTo("text");
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void lockHasOneHolder() {
        Path file = root().resolve("lock");
        Registration first = disk().tryLock(file).orElseThrow();

        assertThat(disk().tryLock(file)).isEmpty();
        assertThat(disk().tryLock(file)).isEmpty();
        first.close();
        Registration second = disk().tryLock(file).orElseThrow();
        first.close();
        assertThat(disk().tryLock(file)).isEmpty();
        second.close();
    }

    private Path write(String name, String text) {
        Path file = root().resolve(name);
        try (Disk.WritableFile out = disk().create(file)) {
            out.write(text.getBytes(UTF_8), 0, text.length());
            out.sync();
        }
        return file;
    }

    private String read(Path file) {
        try (Disk.ReadableFile in = disk().open(file)) {
            byte[] bytes = new byte[(int) in.size()];
            in.read(0, bytes, 0, bytes.length);
            return new String(bytes, UTF_8);
        }
    }
}
