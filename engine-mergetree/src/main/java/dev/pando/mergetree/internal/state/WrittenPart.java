package dev.pando.mergetree.internal.state;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;

/**
 * Files that are written and synced, whether or not a change has given them a name yet.
 *
 * @param id a random draw that names the part's directory, on every replica
 * @param schemaVersion the version of the table definition whose columns the files hold
 * @param checksum a hash that covers every byte of every file
 */
public record WrittenPart(
        Hash128 id, String partitionId, long schemaVersion, long rows, long bytesOnDisk, Hash128 checksum) {
    /** Returns the same bytes as a table has them that takes them over. */
    public WrittenPart adoptedAs(Hash128 newId, long newSchemaVersion) {
        return new WrittenPart(newId, partitionId, newSchemaVersion, rows, bytesOnDisk, checksum);
    }

    public static WrittenPart read(ByteReader in) {
        return new WrittenPart(
                Hash128.read(in),
                in.readString(),
                in.readVarLong(),
                in.readVarLong(),
                in.readVarLong(),
                Hash128.read(in));
    }

    public void write(ByteWriter out) {
        id.write(out);
        out.writeString(partitionId);
        out.writeVarLong(schemaVersion);
        out.writeVarLong(rows);
        out.writeVarLong(bytesOnDisk);
        checksum.write(out);
    }
}
