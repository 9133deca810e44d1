package dev.pando.mergetree.internal.state;

import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.DefinitionCodec;
import dev.pando.core.internal.definition.TableDefinition;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.pcollections.TreePMap;

/**
 * The versions of a table's definition, without gaps, from the oldest that a part may need up to the current one. A
 * part is read under a later version by replaying, column id by column id, what each version in between changed.
 */
public final class SchemaHistory {
    private final TreePMap<Long, Version> versions;

    /** A new part of a version before this one might hold values that do not convert. */
    private final long oldestForNewParts;

    /**
     * One definition.
     *
     * @param madeAt the value of {@code now()} in the defaults of the columns that this version added
     */
    public record Version(TableDefinition definition, Instant madeAt) {
        static Version read(ByteReader in) {
            return new Version(DefinitionCodec.read(in), in.readInstant());
        }

        void write(ByteWriter out) {
            DefinitionCodec.write(out, definition);
            out.writeInstant(madeAt);
        }
    }

    private SchemaHistory(TreePMap<Long, Version> versions, long oldestForNewParts) {
        this.versions = versions;
        this.oldestForNewParts = oldestForNewParts;
    }

    public static SchemaHistory of(Version first) {
        return new SchemaHistory(TreePMap.singleton(first.definition().version(), first), 0);
    }

    public TableDefinition current() {
        return versions.lastEntry().getValue().definition();
    }

    public boolean has(long version) {
        return versions.containsKey(version);
    }

    /** Returns the present name of the column that last had this one, unless it is dropped or no kept version has it. */
    public Optional<String> presentName(String name) {
        return versions.descendingMap().values().stream()
                .flatMap(version -> version.definition().column(name).stream())
                .findFirst()
                .flatMap(column -> current().column(column.id()))
                .map(ColumnDefinition::name);
    }

    /** Returns whether a part that was written under this version may still be added. */
    public boolean takesParts(long version) {
        return has(version) && version >= oldestForNewParts;
    }

    SchemaHistory closedToOlderParts() {
        return new SchemaHistory(versions, current().version());
    }

    public Version get(long version) {
        return requireNonNull(versions.get(version), () -> "Schema version " + version + " is not kept");
    }

    /** Adds the version that follows the current one. */
    public SchemaHistory with(Version next) {
        if (next.definition().version() != current().version() + 1) {
            throw new PandoException(
                    ErrorCode.CANNOT_ASSIGN_ALTER,
                    "Another ALTER has made version %d of the table meanwhile"
                            .formatted(current().version()));
        }
        return new SchemaHistory(versions.plus(next.definition().version(), next), oldestForNewParts);
    }

    SchemaHistory from(long oldest) {
        return new SchemaHistory(versions.tailMap(oldest, true), oldestForNewParts);
    }

    static SchemaHistory read(ByteReader in) {
        List<Version> all = in.readList(() -> Version.read(in));
        SchemaHistory history = of(all.get(0));
        for (Version next : all.subList(1, all.size())) {
            history = history.with(next);
        }
        return new SchemaHistory(history.versions, in.readVarLong());
    }

    void write(ByteWriter out) {
        out.writeList(versions.values(), version -> version.write(out));
        out.writeVarLong(oldestForNewParts);
    }
}
