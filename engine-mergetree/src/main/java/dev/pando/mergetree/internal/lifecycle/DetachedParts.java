package dev.pando.mergetree.internal.lifecycle;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.seam.Disk;
import dev.pando.mergetree.internal.state.PartName;
import dev.pando.mergetree.internal.state.WrittenPart;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A table's {@code detached} directory. A part that is on its way out of the table waits there too, under its name and
 * a ticket, so that it becomes a detached part by a rename within one directory.
 */
public final class DetachedParts {
    private final Disk disk;
    private final Path directory;

    /**
     * A detached part, as {@code system.detached_parts} shows it.
     *
     * @param files absent if its description cannot be read
     */
    public record Entry(PartName name, Path folder, Optional<WrittenPart> files, boolean isForeign) {}

    DetachedParts(OpenTable table) {
        this.disk = table.disk();
        this.directory = table.directory().resolve("detached");
    }

    List<Entry> entries() {
        return names(PartSelection.ALL).stream()
                .map(name -> new Entry(
                        name, folder(name), describedFiles(name), foreign(name).isPresent()))
                .toList();
    }

    /** Returns the selected parts in order of block number. A single part must be there. */
    List<PartName> names(PartSelection selection) {
        List<PartName> names = disk.list(directory).stream()
                .flatMap(name -> PartName.parse(name).stream())
                .filter(selection::includes)
                .sorted()
                .toList();
        if (names.isEmpty() && selection.part().isPresent()) {
            throw new PandoException(
                    ErrorCode.BAD_DATA_PART_NAME,
                    "There is no detached part %s in %s"
                            .formatted(selection.part().get(), directory));
        }
        return names;
    }

    LoosePart open(PartName name) {
        return LoosePart.open(disk, folder(name));
    }

    /** Returns a folder that Pando did not detach. */
    Optional<ForeignPart> foreign(PartName name) {
        return LoosePart.isSavedIn(disk, folder(name))
                ? Optional.empty()
                : Optional.of(new ForeignPart(disk, folder(name)));
    }

    void delete(List<PartName> names) {
        names.forEach(name -> disk.delete(folder(name)));
        sync();
    }

    void requireFree(PartName name) {
        if (disk.exists(folder(name))) {
            throw new PandoException(
                    ErrorCode.DIRECTORY_ALREADY_EXISTS,
                    "%s is in the way; attach, drop or rename it first".formatted(folder(name)));
        }
    }

    /** Links a part in where it is not yet seen. It is durable after {@link #sync}. */
    LoosePart stage(LoosePart part, Hash128 ticket) {
        DurableFiles.createDirectories(disk, directory);
        return part.saveAs(disk, stagedFolder(part.name(), ticket), Carry.LINK);
    }

    List<LoosePart> staged(Hash128 ticket) {
        return stagedNames(ticket).stream()
                .map(name -> LoosePart.open(disk, stagedFolder(name, ticket)))
                .toList();
    }

    void publishStaged(Hash128 ticket) {
        for (PartName name : stagedNames(ticket)) {
            requireFree(name);
            disk.rename(stagedFolder(name, ticket), folder(name));
        }
        sync();
    }

    void deleteStaged(Hash128 ticket) {
        stagedNames(ticket).forEach(name -> disk.delete(stagedFolder(name, ticket)));
        sync();
    }

    void sync() {
        if (disk.exists(directory)) {
            disk.syncDirectory(directory);
        }
    }

    private Optional<WrittenPart> describedFiles(PartName name) {
        try {
            return Optional.of(open(name).files());
        } catch (PandoException damaged) {
            return Optional.empty();
        }
    }

    private List<PartName> stagedNames(Hash128 ticket) {
        String suffix = "." + ticket;
        return disk.list(directory).stream()
                .filter(name -> name.endsWith(suffix))
                .flatMap(name -> PartName.parse(name.substring(0, name.length() - suffix.length())).stream())
                .sorted()
                .toList();
    }

    private Path folder(PartName name) {
        return directory.resolve(name.toString());
    }

    private Path stagedFolder(PartName name, Hash128 ticket) {
        return directory.resolve(name + "." + ticket);
    }
}
