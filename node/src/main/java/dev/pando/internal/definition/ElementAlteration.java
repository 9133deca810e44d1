package dev.pando.internal.definition;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.definition.CheckConstraint;
import dev.pando.core.internal.definition.IndexDefinition;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.failure.Unsupported;
import dev.pando.core.internal.text.Quoting;
import dev.pando.query.internal.syntax.AlterCommand;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies the commands of an ALTER that add, clear or drop a skip index or a constraint. */
final class ElementAlteration {
    private ElementAlteration() {}

    static TableDefinition apply(TableDefinition table, AlterCommand.ElementCommand command) {
        List<IndexDefinition> indexes = new ArrayList<>(table.indexes());
        List<CheckConstraint> constraints = new ArrayList<>(table.constraints());
        if (command instanceof AlterCommand.AddIndex add) {
            if (!add.ifNotExists() || table.index(add.index().name()).isEmpty()) {
                indexes.add(position(table, add.placement()), ElementDeclarations.index(table.nextId(), add.index()));
            }
        } else if (command instanceof AlterCommand.DropIndex drop) {
            require(
                    indexes.removeIf(index -> index.name().equals(drop.index())) || drop.ifExists(),
                    "index",
                    drop.index());
        } else if (command instanceof AlterCommand.ClearIndex clear) {
            Unsupported.refuseIf(clear.partition() != null, "CLEAR INDEX with IN PARTITION");
            require(table.index(clear.index()).isPresent() || clear.ifExists(), "index", clear.index());
            // The files of an index are named by its id, so under a new one no part has any.
            indexes.replaceAll(index -> index.name().equals(clear.index())
                    ? new IndexDefinition(
                            table.nextId(), index.name(), index.elements(), index.type(), index.granularity())
                    : index);
        } else if (command instanceof AlterCommand.AddConstraint add) {
            String name = add.constraint().name();
            if (!add.ifNotExists()
                    || constraints.stream().noneMatch(other -> other.name().equals(name))) {
                constraints.add(ElementDeclarations.constraint(add.constraint()));
            }
        } else if (command instanceof AlterCommand.DropConstraint drop) {
            boolean found = constraints.removeIf(constraint -> constraint.name().equals(drop.constraint()));
            require(found || drop.ifExists(), "constraint", drop.constraint());
        } else {
            throw new IllegalArgumentException("A mutation changes no definition: " + command);
        }
        return table.toBuilder().indexes(indexes).constraints(constraints).build();
    }

    private static int position(TableDefinition table, AlterCommand.@Nullable Placement placement) {
        if (placement == null) {
            return table.indexes().size();
        }
        String after = placement.after();
        if (after == null) {
            return 0;
        }
        require(table.index(after).isPresent(), "index", after);
        return table.indexes().indexOf(table.index(after).orElseThrow()) + 1;
    }

    private static void require(boolean exists, String kind, String name) {
        if (!exists) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS, "The table has no %s %s".formatted(kind, Quoting.identifier(name)));
        }
    }
}
