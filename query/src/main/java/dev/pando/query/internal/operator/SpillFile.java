package dev.pando.query.internal.operator;

import dev.pando.core.column.Block;
import dev.pando.core.internal.binary.ColumnCodec;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.internal.execution.ScratchSpace;
import dev.pando.core.internal.seam.Disk;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Blocks that wait on disk while a query runs. Nothing is synced, since nothing reads them after a crash. */
final class SpillFile {
    static final long LEAST_WORTHWHILE_BYTES = 4 << 20;

    private static final Envelope FORMAT = new Envelope("SPIL", 1);

    private final Disk disk;
    private final Path path;

    /** Where one block is. Any thread may read it. */
    record Extent(SpillFile file, long position, int length) {
        Block read() {
            byte[] bytes = new byte[length];
            try (Disk.ReadableFile source = file.disk.open(file.path)) {
                source.read(position, bytes, 0, length);
            }
            return ColumnCodec.readBlock(FORMAT.open(bytes, file.path));
        }
    }

    SpillFile(ScratchSpace space) {
        this.disk = space.disk();
        this.path = space.newFile();
    }

    List<Extent> write(BlockReader blocks) {
        List<Extent> extents = new ArrayList<>();
        try (Disk.WritableFile target = disk.create(path)) {
            long position = 0;
            for (Block block = blocks.next(); block != null; block = blocks.next()) {
                Block rows = block;
                byte[] bytes = FORMAT.seal(out -> ColumnCodec.writeBlock(out, rows));
                target.write(bytes, 0, bytes.length);
                extents.add(new Extent(this, position, bytes.length));
                position += bytes.length;
            }
        }
        return extents;
    }

    void delete() {
        disk.delete(path);
    }
}
