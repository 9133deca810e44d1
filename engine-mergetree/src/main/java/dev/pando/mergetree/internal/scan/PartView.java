package dev.pando.mergetree.internal.scan;

import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.column.Column;
import dev.pando.core.type.Field;
import dev.pando.layout.StoredColumn;
import dev.pando.mergetree.internal.index.GranuleRange;
import dev.pando.mergetree.internal.index.Pruner;
import dev.pando.mergetree.internal.index.SkipPruner;
import dev.pando.mergetree.internal.layout.Granules;
import dev.pando.mergetree.internal.part.OpenPart;
import dev.pando.mergetree.internal.schema.SchemaReplay;
import dev.pando.mergetree.internal.schema.TableSchema;
import dev.pando.mergetree.internal.skip.SkipIndex;
import dev.pando.mergetree.internal.state.CommittedPart;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A part as it looks under some version of the table's definition.
 *
 * @param sampleFactor the value of {@code _sample_factor}
 * @param ofScan the values, by name, of the other virtual columns that only a query reads
 */
public record PartView(
        CommittedPart committed, OpenPart part, SchemaReplay replay, double sampleFactor, Map<String, Column> ofScan) {
    /** Returns a view for rewriting the part. */
    public PartView(CommittedPart committed, OpenPart part, SchemaReplay replay, double sampleFactor) {
        this(committed, part, replay, sampleFactor, Map.of());
    }
    /** Returns a reader for one thread. */
    public PartReader newReader() {
        return new PartReader(this);
    }

    /** Returns whether the values of {@code field} are those of the part's own {@code column}, with nothing computed. */
    public boolean storesAsItIs(Field field, StoredColumn column) {
        return replay.find(field.name())
                .equals(Optional.of(new SchemaReplay.Derivation(List.of(column), Optional.empty())));
    }

    /** Returns whether the part has an index of {@code schema}, over the very values that this view shows. */
    public boolean hasCurrent(SkipIndex index, TableSchema schema) {
        return part.has(index)
                && index.columns().stream().allMatch(column -> storesAsItIs(schema.field(column), column));
    }

    /** Returns the granules that neither the keys nor the skip indexes of {@code schema} exclude. */
    public List<GranuleRange> select(Pruner byKeys, SkipPruner byIndexes, TableSchema schema) {
        return part.watching(() -> byIndexes.narrow(byKeys.select(part), part, index -> hasCurrent(index, schema)));
    }

    public Granules granules() {
        return part.granules();
    }

    /** Returns a stream of some columns of every granule in order, which calls {@code checkpoint} before each. */
    public BlockStream readAll(List<Field> fields, Runnable checkpoint) {
        PartReader reader = newReader();
        return new BlockStream() {
            private int granule;

            @Override
            public List<Field> fields() {
                return fields;
            }

            @Override
            public @Nullable Block next() {
                if (granule == granules().count()) {
                    return null;
                }
                checkpoint.run();
                int from = granule++;
                return new Block(
                        fields.stream()
                                .map(field -> reader.read(field.name(), from, granule, granule))
                                .toList(),
                        granules().rows(from));
            }

            @Override
            public void close() {}
        };
    }
}
