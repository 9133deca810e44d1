package dev.pando.mergetree.internal.index;

import dev.pando.core.column.Column;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.type.Field;
import dev.pando.mergetree.internal.part.OpenPart;
import dev.pando.mergetree.internal.part.PartitionBounds;
import dev.pando.mergetree.internal.schema.TableSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds the granules that may hold rows which meet all of some filters. */
public final class Pruner {
    private final KeyCondition byPartition;
    private final KeyCondition byPrimaryKey;
    private final KeyCondition byConstants;

    /**
     * Prepares the filters once for all parts.
     *
     * @param constants columns, such as {@code _part}, that have one value in each part
     */
    public Pruner(
            List<Filter> filters,
            TableSchema schema,
            List<Field> constants,
            boolean usesPartition,
            boolean usesPrimaryKey) {
        List<KeyConditions> conditions = filters.stream()
                .map(filter -> new KeyConditions(filter, schema))
                .toList();
        List<Expression> partition = new ArrayList<>(schema.partitionKey().elements());
        schema.partitionKey().inputs().forEach(field -> partition.add(Expression.Input.of(field)));
        byPartition = usesPartition ? over(conditions, partition) : KeyCondition.useless();
        byPrimaryKey = usesPrimaryKey ? over(conditions, schema.primaryKey()) : KeyCondition.useless();
        byConstants = usesPartition
                ? over(
                        conditions,
                        constants.stream().<Expression>map(Expression.Input::of).toList())
                : KeyCondition.useless();
    }

    public boolean usesPartition() {
        return byPartition.isUseful();
    }

    public boolean usesPrimaryKey() {
        return byPrimaryKey.isUseful();
    }

    /** Returns whether a part need not even be opened, given the one-row values of its constants. */
    public boolean excludes(Supplier<List<Column>> constants) {
        return byConstants.isUseful()
                && byConstants.judge(constants.get().stream()
                                .map(column -> Span.ofRows(column, 0, 0))
                                .toArray(Span[]::new))
                        == Verdict.EXCLUDED;
    }

    /** Returns ranges in order, of which no two touch. */
    public List<GranuleRange> select(OpenPart part) {
        if (usesPartition() && byPartition.judge(spansOf(part.partition())) == Verdict.EXCLUDED) {
            return List.of();
        }
        return usesPrimaryKey()
                ? IndexSearch.search(byPrimaryKey, part.primaryIndex())
                : List.of(new GranuleRange(0, part.granules().count()));
    }

    private static Span[] spansOf(PartitionBounds bounds) {
        return Stream.concat(
                        bounds.value().columns().stream().map(column -> Span.ofRows(column, 0, 0)),
                        bounds.extremes().columns().stream().map(column -> Span.ofRows(column, 0, 1)))
                .toArray(Span[]::new);
    }

    private static KeyCondition over(List<KeyConditions> conditions, List<Expression> key) {
        return KeyCondition.all(
                conditions.stream().map(condition -> condition.over(key)).toList());
    }
}
