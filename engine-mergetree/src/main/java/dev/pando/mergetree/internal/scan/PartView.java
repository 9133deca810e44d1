package dev.pando.mergetree.internal.scan;

import dev.pando.core.type.Field;
import dev.pando.mergetree.internal.layout.Granules;
import dev.pando.mergetree.internal.layout.StoredColumn;
import dev.pando.mergetree.internal.part.OpenPart;
import dev.pando.mergetree.internal.schema.SchemaReplay;
import dev.pando.mergetree.internal.state.CommittedPart;
import java.util.List;
import java.util.Optional;

/**
 * A part as it looks under some version of the table's definition.
 *
 * @param sampleFactor the value of {@code _sample_factor}
 */
public record PartView(CommittedPart committed, OpenPart part, SchemaReplay replay, double sampleFactor) {
    /** Returns a reader for one thread. */
    public PartReader newReader() {
        return new PartReader(this);
    }

    /** Returns whether the values of {@code field} are those of the part's own {@code column}, with nothing computed. */
    public boolean storesAsItIs(Field field, StoredColumn column) {
        return replay.find(field.name())
                .equals(Optional.of(new SchemaReplay.Derivation(List.of(column), Optional.empty())));
    }

    public Granules granules() {
        return part.granules();
    }
}
