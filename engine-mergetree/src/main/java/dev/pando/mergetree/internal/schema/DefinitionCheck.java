package dev.pando.mergetree.internal.schema;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.definition.TableKeys;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.AggregateFunctionType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.NullableType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.TupleType;
import dev.pando.mergetree.internal.state.MergeOptions;
import dev.pando.mergetree.internal.state.MergeTreeSettings;
import java.time.Instant;
import java.util.List;

/** Refuses the definitions that a MergeTree table cannot have, with the errors that ClickHouse gives. */
public final class DefinitionCheck {
    private DefinitionCheck() {}

    public static void check(TableSchema schema) {
        TableKeys keys = schema.definition().keys();
        if (schema.storedColumns().isEmpty()) {
            throw new PandoException(ErrorCode.BAD_ARGUMENTS, "A table needs a column that is not an ALIAS");
        }
        checkElements(schema, "Partition key", keys.partition(), schema.partitionKey());
        checkElements(schema, "Sorting key", keys.sorting(), schema.sortingKey());
        if (keys.primary().size() > keys.sorting().size()
                || !keys.sorting().subList(0, keys.primary().size()).equals(keys.primary())) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "Primary key %s must be a prefix of the sorting key %s".formatted(keys.primary(), keys.sorting()));
        }
        if (keys.sorting().stream().distinct().count() < keys.sorting().size()) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS, "Sorting key %s repeats an expression".formatted(keys.sorting()));
        }
        if (!schema.definition().settings().get(MergeTreeSettings.ALLOW_FLOATING_POINT_PARTITION_KEY)
                && schema.partitionKey().elements().stream()
                        .anyMatch(element -> element.type().nonNull() instanceof FloatType)) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "Partition key %s has a floating point value, which needs the setting allow_floating_point_partition_key"
                            .formatted(keys.partition()));
        }
        schema.samplingKey().ifPresent(sampling -> checkSampling(schema, sampling));
        schema.mergeMode().check(schema);
    }

    private static void checkElements(TableSchema schema, String role, List<String> texts, Key key) {
        TableDefinition definition = schema.definition();
        // now() is folded into a constant, so it shows only as a difference between two times.
        ExpressionCompiler later =
                schema.compiler().at(definition.zone(), Instant.ofEpochSecond(1_234_567_891, 123_456_789));
        for (int i = 0; i < texts.size(); i++) {
            Expression element = key.elements().get(i);
            String subject = role + " element " + texts.get(i);
            if (!later.isDeterministic(element)
                    || !later.compile(texts.get(i), definition.storedFields()).equals(element)) {
                throw new PandoException(ErrorCode.BAD_ARGUMENTS, subject + " is not deterministic");
            }
            if (element.inputs().isEmpty()) {
                throw new PandoException(ErrorCode.ILLEGAL_COLUMN, subject + " is a constant");
            }
            if (contains(element.type().plain(), AggregateFunctionType.class)) {
                throw new PandoException(
                        ErrorCode.DATA_TYPE_CANNOT_BE_USED_IN_KEY,
                        "%s has the type %s, whose values have no order".formatted(subject, element.type()));
            }
            if (contains(element.type().plain(), NullableType.class)
                    && !definition.settings().get(MergeTreeSettings.ALLOW_NULLABLE_KEY)) {
                throw new PandoException(
                        ErrorCode.ILLEGAL_COLUMN, subject + " is Nullable, which needs the setting allow_nullable_key");
            }
        }
    }

    private static void checkSampling(TableSchema schema, Expression sampling) {
        String text = schema.definition().keys().sampling().orElseThrow();
        if (!schema.primaryKey().contains(sampling)) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS, "Sampling expression " + text + " must be in the primary key");
        }
        if (!(sampling.type().plain() instanceof IntegerType integer) || integer.isSigned()) {
            throw new PandoException(
                    ErrorCode.ILLEGAL_TYPE_OF_COLUMN_FOR_FILTER,
                    "Sampling expression %s must be an unsigned integer, not %s".formatted(text, sampling.type()));
        }
    }

    private static boolean contains(DataType type, Class<? extends DataType> kind) {
        return kind.isInstance(type)
                || (type instanceof NullableType nullable && contains(nullable.inner(), kind))
                || (type.representation() == Representation.ARRAY && contains(ArrayColumn.elementType(type), kind))
                || (type instanceof TupleType tuple
                        && tuple.elements().stream().anyMatch(element -> contains(element, kind)));
    }

    /** Fails for an OPTIMIZE that the table does not allow, or that would drop rows which differ in a key. */
    public static void checkMerge(TableSchema schema, MergeOptions options) {
        if (options.dropsDeleted() && schema.mergeMode().deletionMark().isEmpty()) {
            throw new PandoException(
                    ErrorCode.CANNOT_ASSIGN_OPTIMIZE, "CLEANUP needs a ReplacingMergeTree with a mark of deletion");
        }
        if (options.dropsDeleted() && !schema.definition().settings().get(MergeTreeSettings.ALLOW_CLEANUP)) {
            throw new PandoException(
                    ErrorCode.SUPPORT_IS_DISABLED,
                    "CLEANUP needs the table's setting " + MergeTreeSettings.ALLOW_CLEANUP.name());
        }
        for (ColumnDefinition column : schema.definition().storedColumns()) {
            if (!options.distinctBy().isEmpty()
                    && schema.isKeyColumn(column.name())
                    && !options.distinctBy().contains(column.id())) {
                throw new PandoException(
                        ErrorCode.THERE_IS_NO_COLUMN,
                        "DEDUPLICATE BY must name every column of the keys, but lacks "
                                + Quoting.identifier(column.name()));
            }
        }
    }
}
