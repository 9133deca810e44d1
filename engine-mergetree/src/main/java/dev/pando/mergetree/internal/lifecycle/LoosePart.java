package dev.pando.mergetree.internal.lifecycle;

import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.seam.Disk;
import dev.pando.mergetree.internal.layout.Layouts;
import dev.pando.mergetree.internal.part.PartCache;
import dev.pando.mergetree.internal.state.PartDescription;
import dev.pando.mergetree.internal.state.PartName;
import dev.pando.mergetree.internal.state.WrittenPart;
import java.nio.file.Path;

/**
 * A part that can be understood without its table. Saved, it is a folder with a description and a directory of files.
 *
 * @param directory where the part's own files are
 */
public record LoosePart(Path directory, PartDescription description) {
    private static final Envelope FORMAT = new Envelope("PDSC", 1);
    private static final String DESCRIPTION = "description";
    private static final String FILES = "files";

    /** Reads the description of a saved part. */
    public static LoosePart open(Disk disk, Path folder) {
        Path path = folder.resolve(DESCRIPTION);
        return new LoosePart(
                folder.resolve(FILES), PartDescription.read(FORMAT.open(DurableFiles.read(disk, path), path)));
    }

    /** Returns whether a folder has anything of a saved part. */
    public static boolean isSavedIn(Disk disk, Path folder) {
        return disk.exists(folder.resolve(DESCRIPTION)) || disk.exists(folder.resolve(FILES));
    }

    public PartName name() {
        return description.part().partName();
    }

    public WrittenPart files() {
        return description.part().files();
    }

    /** Reads every byte, and fails, naming the file, unless they are the ones described. */
    public void verify(Disk disk) {
        new PartCache(disk, directory, new Layouts()).verify(files(), directory);
    }

    /** Fails, naming the file, if one is missing or cut short. That costs no reading unless it is so. */
    void checkSize(Disk disk) {
        long bytes = 0;
        for (String name : disk.list(directory)) {
            try (Disk.ReadableFile file = disk.open(directory.resolve(name))) {
                bytes += file.size();
            }
        }
        if (bytes != files().bytesOnDisk()) {
            verify(disk);
        }
    }

    /** Creates {@code folder} with the part in it, durably but for its own entry in its parent. */
    LoosePart saveAs(Disk disk, Path folder, Carry carry) {
        disk.createDirectory(folder);
        carry.directory(disk, directory, folder.resolve(FILES));
        DurableFiles.replace(disk, folder.resolve(DESCRIPTION), FORMAT.seal(description::write));
        return new LoosePart(folder.resolve(FILES), description);
    }
}
