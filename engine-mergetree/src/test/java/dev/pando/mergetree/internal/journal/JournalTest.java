package dev.pando.mergetree.internal.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.jdk.JdkDisk;
import dev.pando.core.internal.seam.Disk;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalTest {
    private final Disk disk = new JdkDisk();
    private final List<String> contents = new ArrayList<>();
    private int failingSyncs;

    @TempDir
    Path directory;

    @BeforeEach
    void create() {
        Journal.create(disk, directory, text("start"));
    }

    @Test
    void m1TornTailIsDroppedAtEveryLengthBeyondTheWitness() throws IOException {
        append("one");
        int acknowledged = bytes().length;
        append("two");
        byte[] whole = bytes();
        for (int length = acknowledged; length < whole.length; length++) {
            Files.move(directory.resolve("journal-synced-2"), directory.resolve("journal-synced-1"));
            Files.write(file(), Arrays.copyOf(whole, length));
            assertThat(read()).containsExactly("start", "one");
            append("again");
            assertThat(read()).containsExactly("start", "one", "again");
        }
    }

    @Test
    void m2DamageToAcknowledgedRecordsNamesTheFileAndChangesNothing() throws IOException {
        append("one");
        append("two");
        byte[] whole = bytes();
        for (int position = 0; position < whole.length; position++) {
            byte[] flipped = whole.clone();
            flipped[position] ^= (byte) (1 << (position % 8));
            for (byte[] damaged : List.of(flipped, Arrays.copyOf(whole, position))) {
                Files.write(file(), damaged);
                assertThatThrownBy(this::read)
                        .hasMessageContaining("CORRUPTED_DATA")
                        .hasMessageContaining(file().toString());
                assertThat(bytes()).isEqualTo(damaged);
            }
        }
        Files.delete(file());
        assertThatThrownBy(this::read).isInstanceOf(PandoException.class).hasMessageContaining(file().toString());
    }

    @Test
    void recordsAreCompactedOnceTheyOutweighTheCheckpoint() {
        try (Journal journal = open(disk)) {
            journal.append(List.of(text("small")));
            journal.compactIfDue(text("too soon"));
            assertThat(read()).containsExactly("start", "small");

            journal.append(List.of(text("x".repeat(70_000))));
            journal.compactIfDue(text("checkpoint"));
            journal.append(List.of(text("after")));
        }
        assertThat(read()).containsExactly("checkpoint", "after");
    }

    @Test
    void journalThatIsCreatedAgainForgetsTheOldWitness() {
        append("one");
        Journal.create(disk, directory, text("anew"));
        assertThat(read()).containsExactly("anew");
    }

    @Test
    void m4FailedAppendIsTakenBackOrElseInDoubt() {
        try (Journal journal = open(failing(Disk.class, disk))) {
            failingSyncs = 1;
            assertThatThrownBy(() -> journal.append(List.of(text("refused")))).hasMessageContaining("NOT_ENOUGH_SPACE");
            assertThat(read()).containsExactly("start");

            failingSyncs = 2;
            assertThatThrownBy(() -> journal.append(List.of(text("in doubt"))))
                    .hasMessageContaining("UNKNOWN_STATUS_OF_INSERT");
            journal.append(List.of(text("kept")));
        }
        assertThat(read()).containsExactly("start", "kept");
    }

    /** Wraps a disk, and the files that it opens, so that the next {@link #failingSyncs} syncs of a file fail. */
    private <T> T failing(Class<T> seam, T real) {
        return seam.cast(Proxy.newProxyInstance(
                seam.getClassLoader(), new Class<?>[] {seam}, (proxy, method, arguments) -> {
                    if (method.getName().equals("sync") && failingSyncs > 0) {
                        failingSyncs--;
                        throw new PandoException(ErrorCode.NOT_ENOUGH_SPACE, "The disk is full");
                    }
                    try {
                        Object result = method.invoke(real, arguments);
                        return method.getReturnType() == Disk.WritableFile.class
                                ? failing(Disk.WritableFile.class, (Disk.WritableFile) result)
                                : result;
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }

    private static Consumer<ByteWriter> text(String text) {
        return out -> out.writeString(text);
    }

    private void append(String record) {
        try (Journal journal = open(disk)) {
            journal.append(List.of(text(record)));
        }
    }

    private List<String> read() {
        open(disk).close();
        return contents;
    }

    private Journal open(Disk through) {
        contents.clear();
        return Journal.open(through, directory, new Journal.Replay() {
            @Override
            public void checkpoint(ByteReader in) {
                contents.add(in.readString());
            }

            @Override
            public void record(ByteReader in) {
                contents.add(in.readString());
            }
        });
    }

    private Path file() {
        return directory.resolve("journal");
    }

    private byte[] bytes() throws IOException {
        return Files.readAllBytes(file());
    }
}
