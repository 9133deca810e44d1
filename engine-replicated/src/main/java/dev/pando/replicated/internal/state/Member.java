package dev.pando.replicated.internal.state;

import dev.pando.core.Address;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import java.util.Optional;

/**
 * A replica, as the log knows it.
 *
 * @param instance identifies the replica's directory, so that a wiped node under the same name is told from the old one
 * @param address where its parts can be fetched
 * @param servedThrough the last entry whose outcome it has reported serving
 */
public record Member(Author author, Hash128 instance, Optional<Address> address, long servedThrough) {
    public String name() {
        return author.replica();
    }

    static Member read(ByteReader in) {
        return new Member(
                Author.read(in),
                Hash128.read(in),
                in.readOptional(() -> Address.parse(in.readString())),
                in.readVarLong());
    }

    void write(ByteWriter out) {
        author.write(out);
        instance.write(out);
        out.writeOptional(address, known -> out.writeString(known.toString()));
        out.writeVarLong(servedThrough);
    }
}
