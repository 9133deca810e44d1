package dev.pando.mergetree.internal.part;

import dev.pando.core.column.Block;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.seam.Disk;
import dev.pando.layout.ColumnStorage;
import dev.pando.layout.StoredColumn;
import dev.pando.mergetree.internal.layout.Granules;
import dev.pando.mergetree.internal.layout.Layouts;
import dev.pando.mergetree.internal.state.WrittenPart;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;

/**
 * All that a part's own files tell of it, for {@code system.parts_columns} and {@code pando inspect}.
 *
 * @param storage empty for a column that its layout does not store apart
 */
public record PartReport(
        Hash128 checksum,
        String layout,
        int layoutVersion,
        Granules granules,
        List<StoredColumn> columns,
        List<String> names,
        Function<StoredColumn, Optional<ColumnStorage>> storage,
        List<File> files,
        Block primaryIndex,
        Block partition) {
    /** One of the files, which may be kept inside the part's one file. */
    public record File(String name, long size, Hash128 hash, boolean isEmbedded) {}

    public static PartReport of(OpenPart part) {
        PartMetadata metadata = part.files().metadata();
        return new PartReport(
                part.written().checksum(),
                metadata.layout(),
                metadata.layoutVersion(),
                metadata.granules(),
                metadata.columns(),
                metadata.names(),
                part::describe,
                metadata.files().stream()
                        .map(file -> new File(file.name(), file.size(), file.hash(), file.isEmbedded()))
                        .toList(),
                part.primaryIndex(),
                metadata.partition().value());
    }

    /** Opens a part without its table, and fails, naming the file, unless every byte matches its hash. */
    public static PartReport ofVerified(Disk disk, Path directory) {
        Hash128 checksum = PartFiles.checksumIn(disk, directory);
        PartFiles files = PartFiles.open(disk, directory, checksum, new LongAdder());
        files.verify();
        PartCache cache = new PartCache(disk, directory, new Layouts());
        return of(cache.open(new WrittenPart(checksum, "", 0, 0, 0, checksum), files));
    }
}
