package dev.pando.internal.backup;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.mergetree.internal.state.CommittedPart;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;

/** The contents of a backup: tables of one database. */
public record Manifest(String database, List<Entry> tables) {
    static final String FILE_NAME = "manifest";
    private static final Envelope FORMAT = new Envelope("PBAK", 1);

    /**
     * One table or view.
     *
     * @param statement the CREATE that makes it again
     * @param zone the time zone of its stored expressions, which that statement does not give
     * @param database where the tables are that the statement names without one
     * @param folder names the directory of its parts
     */
    public record Entry(
            String name, String statement, ZoneId zone, String database, int folder, List<CommittedPart> parts) {}

    static Path partsDirectory(Path backup, int folder) {
        return backup.resolve("tables").resolve(Integer.toString(folder));
    }

    static Manifest decode(byte[] bytes, Path source) {
        ByteReader in = FORMAT.open(bytes, source);
        return new Manifest(
                in.readString(),
                in.readList(() -> new Entry(
                        in.readString(),
                        in.readString(),
                        ZoneId.of(in.readString()),
                        in.readString(),
                        in.readVarInt(),
                        in.readList(() -> CommittedPart.read(in)))));
    }

    byte[] encode() {
        return FORMAT.seal(out -> {
            out.writeString(database);
            out.writeList(tables, table -> {
                out.writeString(table.name());
                out.writeString(table.statement());
                out.writeString(table.zone().getId());
                out.writeString(table.database());
                out.writeVarLong(table.folder());
                out.writeList(table.parts(), part -> part.write(out));
            });
        });
    }
}
