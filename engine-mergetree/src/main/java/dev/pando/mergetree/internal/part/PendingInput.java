package dev.pando.mergetree.internal.part;

import dev.pando.layout.PartInput;
import dev.pando.mergetree.internal.layout.LazyChunks;
import java.util.Map;
import java.util.Optional;

/**
 * The files of a part that is being written, for reading once nothing more is added to them.
 *
 * @param lender has the files that were linked instead of written
 */
record PendingInput(Map<String, PendingFile> written, Optional<PartFiles> lender) implements PartInput {
    @Override
    public byte[] readVerified(String name) {
        PendingFile file = written.get(name);
        return file == null ? lender.orElseThrow().readVerified(name) : file.readVerified();
    }

    @Override
    public void read(String name, long position, byte[] into, int length) {
        PendingFile file = written.get(name);
        if (file == null) {
            lender.orElseThrow().read(name, position, into, length);
        } else {
            file.read(position, into, length);
        }
    }

    @Override
    public String describe(String name) {
        PendingFile file = written.get(name);
        return file == null ? lender.orElseThrow().describe(name) : file.path().toString();
    }

    @Override
    public long size(String name) {
        PendingFile file = written.get(name);
        return file == null ? lender.orElseThrow().size(name) : file.size();
    }

    @Override
    public Chunks openChunks(String stem, int count) {
        return new LazyChunks(this, stem, count);
    }
}
