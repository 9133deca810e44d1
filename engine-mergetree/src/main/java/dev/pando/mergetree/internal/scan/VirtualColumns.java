package dev.pando.mergetree.internal.scan;

import dev.pando.core.column.Column;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.type.Field;
import dev.pando.core.type.Types;
import dev.pando.mergetree.internal.state.CommittedPart;
import java.util.List;
import java.util.stream.Stream;

/** The columns that describe where a row is, unless the table has a column of the same name. */
public final class VirtualColumns {
    private static final Field PART = new Field("_part", Types.lowCardinality(Types.STRING));
    private static final Field PARTITION_ID = new Field("_partition_id", Types.lowCardinality(Types.STRING));
    private static final Field SAMPLE_FACTOR = new Field("_sample_factor", Types.FLOAT64);

    public static final List<Field> ALL = List.of(PART, PARTITION_ID, SAMPLE_FACTOR);

    private VirtualColumns() {}

    /** Returns those that have one value for each part, and that the table does not hide. */
    public static List<Field> ofParts(TableDefinition definition) {
        return Stream.of(PART, PARTITION_ID)
                .filter(field -> definition.column(field.name()).isEmpty())
                .toList();
    }

    /** Returns one row for each column of {@link #ofParts}. */
    public static List<Column> valuesOf(CommittedPart part, TableDefinition definition) {
        return ofParts(definition).stream()
                .map(field -> value(field.name(), part, 1))
                .toList();
    }

    /** Returns the value of one of {@link #ALL}, as one row. */
    static Column value(String name, CommittedPart part, double sampleFactor) {
        if (name.equals(SAMPLE_FACTOR.name())) {
            return Column.of(Types.FLOAT64, sampleFactor);
        }
        return Column.of(Types.STRING, name.equals(PART.name()) ? part.name() : part.partitionId());
    }
}
