package dev.pando.query.internal.plan;

import dev.pando.core.PandoException;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.TupleType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.Functions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;

/**
 * A join's conditions, split into equalities that a hash table can look up and the rest.
 *
 * @param left expressions over the left columns, each of the same type as its partner in {@code right}
 */
public record JoinKeys(List<Expression> left, List<Expression> right, List<Expression> residual) {
    public static JoinKeys of(Plan.Join join, Functions functions) {
        Set<String> leftNames = Expressions.names(join.left().fields());
        Set<String> rightNames = Expressions.names(join.right().fields());
        BiPredicate<Expression, Expression> fitsSides = (left, right) -> Expressions.readsAny(left, leftNames)
                && !Expressions.readsAny(left, rightNames)
                && Expressions.readsAny(right, rightNames)
                && !Expressions.readsAny(right, leftNames);
        JoinKeys keys = new JoinKeys(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Expression condition : join.conditions()) {
            boolean isKey = false;
            if (condition instanceof Expression.Call call && call.function().equals("equals")) {
                Expression first = call.arguments().get(0);
                Expression second = call.arguments().get(1);
                isKey = (fitsSides.test(first, second) && keys.add(first, second, functions))
                        || (fitsSides.test(second, first) && keys.add(second, first, functions));
            }
            if (!isKey) {
                keys.residual.add(condition);
            }
        }
        return keys;
    }

    private boolean add(Expression leftKey, Expression rightKey, Functions functions) {
        Optional<DataType> type =
                keyType(leftKey.type().plain(), rightKey.type().plain(), functions);
        type.ifPresent(common -> {
            left.add(leftKey.type().plain().equals(common) ? leftKey : functions.cast(leftKey, common));
            right.add(rightKey.type().plain().equals(common) ? rightKey : functions.cast(rightKey, common));
        });
        return type.isPresent();
    }

    private static Optional<DataType> keyType(DataType left, DataType right, Functions functions) {
        try {
            // A NULL inside a tuple would match another in the hash table.
            return Optional.of(functions.commonType(List.of(left, right)))
                    .filter(type -> !(type.nonNull() instanceof TupleType tuple
                            && tuple.elements().stream().anyMatch(DataType::isNullable)));
        } catch (PandoException comparableWithoutCommonType) {
            // No integer type holds both UInt64 and a signed type, but a wide decimal does.
            DataType wide = Types.nullable(Types.decimal(DecimalType.MAX_PRECISION, 0));
            return left.nonNull() instanceof IntegerType && right.nonNull() instanceof IntegerType
                    ? Optional.of(wide)
                    : Optional.empty();
        }
    }
}
