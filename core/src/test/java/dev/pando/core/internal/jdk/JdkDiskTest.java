package dev.pando.core.internal.jdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.seam.DiskContract;
import dev.pando.core.internal.seam.Registration;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class JdkDiskTest extends DiskContract {
    private static final int REFUSED = 42;

    @TempDir
    Path root;

    @Override
    protected Disk disk() {
        return new JdkDisk();
    }

    @Override
    protected Path root() {
        return root;
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void fullDiskHasItsOwnCode() {
        try (Disk.WritableFile full = disk().create(Path.of("/dev/full"))) {
            assertThatThrownBy(() -> full.write(new byte[1], 0, 1)).hasMessageContaining("NOT_ENOUGH_SPACE");
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void failedSyncNamesItsCause() {
        try (Disk.WritableFile device = disk().create(Path.of("/dev/full"))) {
            assertThatThrownBy(device::sync).hasMessageContaining("Invalid argument");
        }
    }

    @Test
    void refusingANodeInThisProcessKeepsOtherProcessesOut() throws Exception {
        Path file = root.resolve("lock");
        Registration lock = disk().tryLock(file).orElseThrow();
        assertThat(disk().tryLock(file)).isEmpty();

        Process contender = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Contender.class.getName(),
                        file.toString())
                .start();

        assertThat(contender.waitFor()).isEqualTo(REFUSED);
        lock.close();
    }

    static final class Contender {
        private Contender() {}

        public static void main(String[] arguments) {
            System.exit(new JdkDisk().tryLock(Path.of(arguments[0])).isPresent() ? 0 : REFUSED);
        }
    }
}
