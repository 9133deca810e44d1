package dev.pando.mergetree.internal.state;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.table.Part;

/** Files under the name that the state gave them. A mutation that changes no row gives the same files a new name. */
public record CommittedPart(PartName partName, WrittenPart files) implements Part {
    public static CommittedPart read(ByteReader in) {
        return new CommittedPart(PartName.read(in), WrittenPart.read(in));
    }

    public void write(ByteWriter out) {
        partName.write(out);
        files.write(out);
    }

    public Hash128 id() {
        return files.id();
    }

    @Override
    public String name() {
        return partName.toString();
    }

    @Override
    public String partitionId() {
        return partName.partitionId();
    }

    @Override
    public long rows() {
        return files.rows();
    }

    @Override
    public long bytesOnDisk() {
        return files.bytesOnDisk();
    }

    @Override
    public String checksum() {
        return files.checksum().toString();
    }

    @Override
    public String toString() {
        return name();
    }
}
