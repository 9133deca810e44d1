package dev.pando.mergetree.internal.layout;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.layout.PartInput;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A file of chunks, whose marks are read when they are first needed. Any thread may use it. */
public final class LazyChunks implements PartInput.Chunks {
    private final PartInput files;
    private final String stem;
    private final int count;
    private volatile @Nullable Marks marks;

    public LazyChunks(PartInput files, String stem, int count) {
        this.files = files;
        this.stem = stem;
        this.count = count;
    }

    public Marks marks() {
        Marks known = marks;
        if (known == null) {
            known = new Marks(files, stem, count);
            marks = known;
        }
        return known;
    }

    @Override
    public PartInput.ChunkSource newSource() {
        ChunkReader reader = new ChunkReader(files, marks());
        return (chunk, expectedEnd) -> {
            ByteReader bytes = reader.read(chunk, expectedEnd);
            int length = bytes.remaining();
            return ByteBuffer.wrap(bytes.array(), bytes.skip(length), length).slice();
        };
    }
}
