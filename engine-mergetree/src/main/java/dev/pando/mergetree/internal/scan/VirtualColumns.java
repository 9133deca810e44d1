package dev.pando.mergetree.internal.scan;

import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.ConstantColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Field;
import dev.pando.core.type.TupleType;
import dev.pando.core.type.Types;
import dev.pando.mergetree.internal.part.OpenPart;
import dev.pando.mergetree.internal.schema.TableSchema;
import dev.pando.mergetree.internal.state.CommittedPart;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The columns that describe where a row is, unless the table has a column of the same name. */
public final class VirtualColumns {
    private static final Field PART = new Field("_part", Types.lowCardinality(Types.STRING));
    private static final Field PARTITION_ID = new Field("_partition_id", Types.lowCardinality(Types.STRING));
    private static final Field SAMPLE_FACTOR = new Field("_sample_factor", Types.FLOAT64);

    private static final Field PART_INDEX = new Field("_part_index", Types.UINT64);
    private static final Field PART_OFFSET = new Field("_part_offset", Types.UINT64);
    private static final String PARTITION_VALUE = "_partition_value";

    private VirtualColumns() {}

    /** Returns those that a query may read. A table without a partition key has no {@code _partition_value}. */
    public static List<Field> all(TableSchema schema) {
        return Stream.concat(
                        Stream.of(PART, PART_INDEX, PART_OFFSET, PARTITION_ID, SAMPLE_FACTOR),
                        partitionType(schema).map(type -> new Field(PARTITION_VALUE, type)).stream())
                .toList();
    }

    /** Returns those that have one value for each part, and that the table does not hide. */
    public static List<Field> ofParts(TableDefinition definition) {
        return Stream.of(PART, PARTITION_ID)
                .filter(field -> definition.column(field.name()).isEmpty())
                .toList();
    }

    /** Returns one row for each column of {@link #ofParts}. */
    public static List<Column> valuesOf(CommittedPart part, TableDefinition definition) {
        return ofParts(definition).stream()
                .map(field -> nameOf(field.name(), part))
                .toList();
    }

    /** Returns, as one row each, those that only a query reads, for the part at {@code position} in its scan. */
    static Map<String, Column> ofScan(TableSchema schema, OpenPart part, int position) {
        Map<String, Column> values = new HashMap<>();
        values.put(PART_INDEX.name(), new LongColumn(Types.UINT64, new long[] {position}));
        partitionType(schema).ifPresent(type -> {
            // Through a builder, because an Enum may have gained elements since the part was written.
            ColumnBuilder value = ColumnBuilder.of(type, 1);
            value.append(TupleColumn.of(part.partition().value().columns(), 1), 0);
            values.put(PARTITION_VALUE, value.build());
        });
        return values;
    }

    /** Returns the values of one of {@link #all} in the granules from {@code from} up to, and without, {@code to}. */
    static Column read(String name, PartView view, int from, int to) {
        long first = view.granules().rows(0, from);
        int rows = Math.toIntExact(view.granules().rows(from, to));
        if (name.equals(PART_OFFSET.name())) {
            return new LongColumn(
                    Types.UINT64, LongStream.range(first, first + rows).toArray());
        }
        Column value = name.equals(SAMPLE_FACTOR.name())
                ? Column.of(Types.FLOAT64, view.sampleFactor())
                : view.ofScan().get(name);
        return new ConstantColumn(value != null ? value : nameOf(name, view.committed()), rows);
    }

    private static Column nameOf(String column, CommittedPart part) {
        return Column.of(Types.STRING, column.equals(PART.name()) ? part.name() : part.partitionId());
    }

    private static Optional<DataType> partitionType(TableSchema schema) {
        List<DataType> elements = schema.partitionKey().elements().stream()
                .map(element -> element.type().plain())
                .toList();
        return elements.isEmpty() ? Optional.empty() : Optional.of(new TupleType(elements, List.of()));
    }
}
