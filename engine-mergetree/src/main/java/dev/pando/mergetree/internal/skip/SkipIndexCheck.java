package dev.pando.mergetree.internal.skip;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.internal.definition.ColumnExpressions;
import dev.pando.core.internal.definition.IndexDefinition;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.type.AggregateFunctionType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.NothingType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.TupleType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Refuses the expressions that no kind of skip index can have, with the errors that ClickHouse gives. */
final class SkipIndexCheck {
    private SkipIndexCheck() {}

    /** Returns the elements as expressions over stored columns. */
    static List<Expression> compileElements(IndexDefinition index, TableDefinition table, ExpressionCompiler compiler) {
        if (index.granularity() < 1) {
            throw new PandoException(ErrorCode.BAD_ARGUMENTS, "GRANULARITY must be at least 1");
        }
        if (index.elements().isEmpty()) {
            throw new PandoException(ErrorCode.INCORRECT_QUERY, "An index needs an expression");
        }
        // now() is folded into a constant, so it shows only as a difference between two times.
        ExpressionCompiler later = compiler.at(table.zone(), Instant.ofEpochSecond(1_234_567_891, 123_456_789));
        List<Expression> elements = new ArrayList<>();
        for (String sql : index.elements()) {
            Expression element = new ColumnExpressions(table, compiler).compile(sql);
            if (!compiler.isDeterministic(element)
                    || !new ColumnExpressions(table, later).compile(sql).equals(element)) {
                throw new PandoException(ErrorCode.BAD_ARGUMENTS, sql + " is not deterministic");
            }
            if (element.inputs().isEmpty()) {
                throw new PandoException(ErrorCode.INCORRECT_QUERY, sql + " is a constant");
            }
            if (elements.contains(element)) {
                throw new PandoException(ErrorCode.BAD_ARGUMENTS, sql + " is indexed twice");
            }
            if (!isComparable(element.type())) {
                throw new PandoException(
                        ErrorCode.DATA_TYPE_CANNOT_BE_USED_IN_KEY,
                        "%s has the type %s, whose values cannot be compared".formatted(sql, element.type()));
            }
            elements.add(element);
        }
        return List.copyOf(elements);
    }

    private static boolean isComparable(DataType type) {
        DataType values = type.nonNull();
        if (values instanceof TupleType tuple) {
            return tuple.elements().stream().allMatch(SkipIndexCheck::isComparable);
        }
        return values.representation() == Representation.ARRAY
                ? isComparable(ArrayColumn.elementType(values))
                : !(values instanceof AggregateFunctionType || values instanceof NothingType);
    }
}
