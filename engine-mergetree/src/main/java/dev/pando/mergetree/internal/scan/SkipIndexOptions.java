package dev.pando.mergetree.internal.scan;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.text.Quoting;
import dev.pando.mergetree.internal.index.Filter;
import dev.pando.mergetree.internal.index.SkipPruner;
import dev.pando.mergetree.internal.schema.TableSchema;
import java.util.List;

/**
 * The query settings that choose among skip indexes.
 *
 * @param required the names of those that the filter must be able to use
 * @param ignored the names of those that it must not use
 */
public record SkipIndexOptions(boolean isEnabled, List<String> required, List<String> ignored) {

    /** Returns a pruner over the indexes that may be used, or fails if it has no use for a required one. */
    SkipPruner pruner(List<Filter> filters, TableSchema schema) {
        SkipPruner pruner = SkipPruner.of(
                filters,
                schema,
                schema.skipIndexes().stream()
                        .filter(index -> isEnabled && !ignored.contains(index.name()))
                        .toList());
        for (String name : required) {
            if (isEnabled && !pruner.uses(name)) {
                throw new PandoException(
                        ErrorCode.INDEX_NOT_USED,
                        "The index %s is not used, but force_data_skipping_indices names it"
                                .formatted(Quoting.identifier(name)));
            }
        }
        return pruner;
    }
}
