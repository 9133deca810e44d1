package dev.pando.mergetree.internal.lifecycle;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.mergetree.internal.state.PartName;
import java.nio.file.Path;
import java.util.List;

/**
 * A command whose files must follow its change, as it is noted on disk before it begins.
 *
 * @param ticket drawn at random; it is the receipt of the command's change in its own table
 * @param attached the detached parts that an ATTACH uses up
 * @param destination the {@linkplain OpenTable#id id} of the table that a MOVE goes to, and otherwise empty
 */
record Intent(Hash128 ticket, Kind kind, List<PartName> attached, String destination) {
    private static final Envelope FORMAT = new Envelope("PINT", 1);

    static final String FILE_NAME = "intent";

    enum Kind {
        DETACH,
        ATTACH,
        MOVE
    }

    /** Returns the receipt of a MOVE in its destination, which may be another replica of the same table. */
    Hash128 arrivalReceipt() {
        return new Hash128(ticket.high(), ticket.low() + 1);
    }

    /** Returns the receipt of the change that gives the parts of a failed MOVE back. */
    Hash128 returnReceipt() {
        return new Hash128(ticket.high(), ticket.low() + 2);
    }

    static Intent decode(byte[] bytes, Path source) {
        ByteReader in = FORMAT.open(bytes, source);
        return new Intent(
                Hash128.read(in), in.readEnum(Kind.class), in.readList(() -> PartName.read(in)), in.readString());
    }

    byte[] encode() {
        return FORMAT.seal(out -> {
            ticket.write(out);
            out.writeString(kind.name());
            out.writeList(attached, part -> part.write(out));
            out.writeString(destination);
        });
    }
}
