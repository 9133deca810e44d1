package dev.pando.testkit.internal.real;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.internal.seam.Disk;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RevocableDiskTest {
    @Test
    void powerCutLosesWhatWasNotSyncedUnderAnyLaterName(@TempDir Path directory) {
        Medium medium = new Medium();
        RevocableDisk disk = new RevocableDisk(medium);
        disk.createDirectory(directory.resolve("old"));
        try (Disk.WritableFile file = disk.create(directory.resolve("old/file"))) {
            file.write(new byte[3], 0, 3);
            file.sync();
            file.write(new byte[4], 0, 4);
        }
        disk.rename(directory.resolve("old"), directory.resolve("new"));
        disk.revoke();

        assertThatThrownBy(() -> disk.delete(directory)).hasMessageContaining("ABORTED");
        assertThat(directory.resolve("new/file")).hasSize(7);
        medium.losePower();
        assertThat(directory.resolve("new/file")).hasSize(3);
    }
}
