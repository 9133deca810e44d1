package dev.pando.mergetree.internal.lifecycle;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.table.TableName;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.PartName;
import dev.pando.mergetree.internal.state.PartSet;
import java.util.List;
import java.util.Optional;

/** The parts that a command names: all, those of one partition, or a single one. */
public record PartSelection(Optional<String> partitionId, Optional<PartName> part) {
    public static final PartSelection ALL = ofPartition(Optional.empty());

    /** Selects one partition, or all. */
    public static PartSelection ofPartition(Optional<String> partitionId) {
        return new PartSelection(partitionId, Optional.empty());
    }

    public static PartSelection ofPart(String name) {
        PartName part = PartName.parse(name)
                .orElseThrow(() -> new PandoException(
                        ErrorCode.BAD_DATA_PART_NAME,
                        "%s is not the name of a part, such as all_1_1_0".formatted(Quoting.string(name))));
        return new PartSelection(Optional.of(part.partitionId()), Optional.of(part));
    }

    boolean includes(PartName name) {
        return partitionId.map(name.partitionId()::equals).orElse(true)
                && part.map(name::equals).orElse(true);
    }

    /** Returns the selected parts of a table in order. A single part must be there. */
    List<CommittedPart> from(PartSet parts, TableName table) {
        if (part.isPresent()) {
            return List.of(parts.find(part.get()).orElseThrow(() -> notFoundIn(table)));
        }
        return partitionId.map(id -> List.copyOf(parts.inPartition(id))).orElseGet(parts::all);
    }

    PandoException notFoundIn(TableName table) {
        return new PandoException(
                ErrorCode.NO_SUCH_DATA_PART, "Table %s has no active part %s".formatted(table, part.orElseThrow()));
    }
}
