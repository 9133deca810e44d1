package dev.pando.testkit.internal.seam.disk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.seam.DiskContract;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SimulatedDiskTest extends DiskContract {
    private static final Path ROOT = Path.of("/");
    private static final Path FILE = ROOT.resolve("file");

    private final SimulatedDisk machine = new SimulatedDisk(1);
    private final Disk disk = machine.mount();

    @Override
    protected Disk disk() {
        return disk;
    }

    @Override
    protected Path root() {
        return ROOT;
    }

    @Test
    void powerCutKeepsLosesTearsOrZeroesOnlyUnsyncedBytes() {
        assertThat(outcomes(mount -> {
                    DurableFiles.replace(mount, FILE, bytes("ab"));
                    mount.append(FILE, 2).write(bytes("cd"), 0, 2);
                }))
                .containsExactlyInAnyOrder("/file=ab", "/file=abc", "/file=abcd", "/file=ab\0\0");
    }

    @Test
    void powerCutMayUndoATruncation() {
        assertThat(outcomes(mount -> {
                    DurableFiles.replace(mount, FILE, bytes("ab"));
                    mount.append(FILE, 1).close();
                }))
                .containsExactlyInAnyOrder("/file=ab", "/file=a");
    }

    @Test
    void powerCutKeepsOrUndoesEachChangeOfNames() {
        assertThat(outcomes(mount -> {
                    DurableFiles.replace(mount, FILE, bytes("a"));
                    mount.rename(FILE, ROOT.resolve("moved"));
                    mount.create(ROOT.resolve("new")).sync();
                }))
                .containsExactlyInAnyOrder("/file=a", "/moved=a", "/file=a /new=", "/moved=a /new=");
    }

    @Test
    void syncedFileGoesWithItsUnsyncedDirectory() {
        assertThat(outcomes(mount -> {
                    mount.createDirectory(FILE);
                    DurableFiles.replace(mount, FILE.resolve("inner"), bytes("a"));
                }))
                .containsExactlyInAnyOrder("", "/file/inner=a");
    }

    @Test
    void lyingDiskLosesWhatWasSynced() {
        machine.lieAboutSyncing(true);
        IntStream.range(0, 20).forEach(index -> DurableFiles.replace(disk, ROOT.resolve("f" + index), bytes("text")));

        machine.cutPower();

        assertThat(machine.files(ROOT).stream().filter(file -> Arrays.equals(machine.contents(file), bytes("text"))))
                .hasSizeLessThan(20);
    }

    @Test
    void crashAtAnOperationKeepsEverythingAndRevokesTheMount() {
        assertThat(disk.tryLock(ROOT.resolve("lock"))).isPresent();
        machine.afterOperations(2, machine::crash);
        Disk.WritableFile file = disk.create(FILE);
        file.write(bytes("ab"), 0, 2);

        assertThatThrownBy(file::sync).hasMessageContaining("ABORTED");
        assertThatThrownBy(() -> disk.delete(FILE)).hasMessageContaining("ABORTED");
        assertThat(machine.contents(FILE)).isEqualTo(bytes("ab"));
        assertThat(machine.mount().tryLock(ROOT.resolve("lock"))).isPresent();
    }

    @Test
    void roomComesBackWhenTheLastNameAndHandleAreGone() {
        DurableFiles.replace(disk, FILE, new byte[1000]);
        disk.link(FILE, ROOT.resolve("link"));
        Disk.ReadableFile reader = disk.open(FILE);
        machine.setCapacity(machine.usedBytes());

        assertThatThrownBy(() -> disk.createDirectory(ROOT.resolve("new"))).hasMessageContaining("NOT_ENOUGH_SPACE");
        disk.delete(FILE);
        disk.delete(ROOT.resolve("link"));
        assertThatThrownBy(() -> DurableFiles.replace(disk, FILE, new byte[1000]))
                .hasMessageContaining("NOT_ENOUGH_SPACE");
        reader.close();
        assertThat(machine.usedBytes()).isZero();
    }

    /** Returns every state of the files that a power cut left after {@code work}, over many seeds. */
    private static Set<String> outcomes(Consumer<Disk> work) {
        Set<String> outcomes = new TreeSet<>();
        for (int seed = 0; seed < 200; seed++) {
            SimulatedDisk machine = new SimulatedDisk(seed);
            work.accept(machine.mount());
            machine.cutPower();
            outcomes.add(machine.files(ROOT).stream()
                    .map(file -> file + "=" + new String(machine.contents(file), UTF_8))
                    .collect(Collectors.joining(" ")));
        }
        return outcomes;
    }

    private static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }
}
