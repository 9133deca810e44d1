package dev.pando.replicated.internal.replica;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.mergetree.internal.state.MergeTreeSettings;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Compares the definition of a new replica with its table's. */
final class ReplicaDefinitions {
    private static final Logger LOG = LoggerFactory.getLogger(ReplicaDefinitions.class);

    private final TableDefinition own;
    private final TableDefinition shared;
    private final String path;

    private ReplicaDefinitions(TableDefinition own, TableDefinition shared, String path) {
        this.own = own;
        this.shared = shared;
        this.path = path;
    }

    /**
     * Fails, naming the first difference, unless both would store the same rows in the same parts.
     *
     * @param isAlteredSince whether the table's definition is the newer, so that what ALTER can change may differ
     */
    static void requireSame(TableDefinition own, TableDefinition shared, String path, boolean isAlteredSince) {
        ReplicaDefinitions pair = new ReplicaDefinitions(own, shared, path);
        pair.compare("engine", table -> table.engine() + table.engineArguments());
        pair.compare("partition key", table -> table.keys().partition());
        pair.compare("primary key", table -> table.keys().primary());
        if (isAlteredSince) {
            return;
        }
        pair.compare("sorting key", table -> table.keys().sorting());
        pair.compare("sampling key", table -> table.keys().sampling().stream().toList());
        pair.compare("index_granularity", table -> table.settings().get(MergeTreeSettings.INDEX_GRANULARITY));
        pair.compare(
                ErrorCode.INCOMPATIBLE_COLUMNS,
                "columns",
                table -> table.columns().stream()
                        .map(ReplicaDefinitions::describe)
                        .toList());
        pair.compare(
                "skip indexes",
                table -> table.indexes().stream()
                        .map(index -> "%s %s TYPE %s GRANULARITY %d"
                                .formatted(index.name(), index.elements(), index.type(), index.granularity()))
                        .toList());
        pair.compare("constraints", TableDefinition::constraints);
        pair.compare("TTL", TableDefinition::ttl);
        pair.compare("view", table -> table.view().stream().toList());
        if (!own.settings().equals(shared.settings())) {
            LOG.warn(
                    "The replicas of {} share the settings {}, so {} do not apply",
                    path,
                    shared.settings().values(),
                    own.settings().values());
        }
    }

    private void compare(String what, Function<TableDefinition, Object> aspect) {
        compare(ErrorCode.METADATA_MISMATCH, what, aspect);
    }

    private void compare(ErrorCode code, String what, Function<TableDefinition, Object> aspect) {
        if (!aspect.apply(own).equals(aspect.apply(shared))) {
            throw new PandoException(
                    code,
                    "The table at %s has the %s %s, but this replica has %s"
                            .formatted(path, what, aspect.apply(shared), aspect.apply(own)));
        }
    }

    private static String describe(ColumnDefinition column) {
        return column.field()
                + column.expression()
                        .map(expression -> " " + column.kind() + " " + expression)
                        .orElse("")
                + (column.codecs().isEmpty() ? "" : " CODEC" + column.codecs())
                + column.ttl().map(ttl -> " TTL " + ttl).orElse("");
    }
}
