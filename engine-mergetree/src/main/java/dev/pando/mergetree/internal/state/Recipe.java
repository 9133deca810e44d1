package dev.pando.mergetree.internal.state;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import java.util.List;

/** How a part is made from others. Following one gives the same bytes on every replica. */
public sealed interface Recipe {
    /** Returns the parts that are read, in order of block number. */
    List<CommittedPart> sources();

    /** Returns the version of the definition that the result is written under: no source's is later. */
    long schemaVersion();

    /** Joins parts in sorting-key order. Rows of equal key keep the order of their sources. */
    record Merge(List<CommittedPart> sources, long schemaVersion, MergeOptions options) implements Recipe {
        public Merge {
            sources = List.copyOf(sources);
        }
    }

    /** Applies one mutation to one part. */
    record Mutate(CommittedPart source, Mutation mutation) implements Recipe {
        @Override
        public List<CommittedPart> sources() {
            return List.of(source);
        }

        @Override
        public long schemaVersion() {
            return mutation.schemaVersion();
        }
    }

    static Recipe read(ByteReader in) {
        return in.readBoolean()
                ? new Mutate(CommittedPart.read(in), Mutation.read(in))
                : new Merge(in.readList(() -> CommittedPart.read(in)), in.readVarLong(), MergeOptions.read(in));
    }

    default void write(ByteWriter out) {
        out.writeBoolean(this instanceof Mutate);
        if (this instanceof Mutate mutate) {
            mutate.source().write(out);
            mutate.mutation().write(out);
        } else {
            out.writeList(sources(), source -> source.write(out));
            out.writeVarLong(schemaVersion());
            ((Merge) this).options().write(out);
        }
    }
}
