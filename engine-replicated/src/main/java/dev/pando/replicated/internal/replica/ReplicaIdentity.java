package dev.pando.replicated.internal.replica;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.replicated.internal.exchange.Peers;
import dev.pando.replicated.internal.state.Member;
import dev.pando.replicated.internal.state.SharedState;
import java.util.Optional;

/**
 * Which replica of which log a directory is.
 *
 * @param instance drawn at random when the directory is created
 */
public record ReplicaIdentity(String path, String name, Hash128 incarnation, Hash128 instance) {
    static ReplicaIdentity read(ByteReader in) {
        return new ReplicaIdentity(in.readString(), in.readString(), Hash128.read(in), Hash128.read(in));
    }

    void write(ByteWriter out) {
        out.writeString(path);
        out.writeString(name);
        incarnation.write(out);
        instance.write(out);
    }

    Peers.Source source(String replica) {
        return new Peers.Source(incarnation, replica);
    }

    /** Returns the member that this directory is, unless it has not joined yet or has been dropped or replaced. */
    Optional<Member> memberIn(SharedState state) {
        return state.member(name).filter(member -> member.instance().equals(instance));
    }
}
