package dev.pando.query.internal.function.kernel;

import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.seam.Scheduler;
import dev.pando.core.type.DataType;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;

/** What a function may use while it is bound: the query's surroundings, and other functions. */
public interface Resolver {
    /** Returns the time zone of times whose type names none. */
    ZoneId zone();

    Instant now();

    Scheduler scheduler();

    /** Applies a function, or fails as SQL would if it does not take these arguments. */
    Expression call(String name, List<Expression> arguments);

    /** Returns the types of the parameters of the lambda that a function takes before its other arguments. */
    List<DataType> lambdaParameterTypes(String name, List<Expression> otherArguments);

    /** Applies a function such as accurateCast, given the type that it would take as an argument in that one's place. */
    Expression callAs(String name, List<Expression> arguments, DataType type);

    /** Converts as CAST does. An expression that has the type is returned as it is. */
    Expression cast(Expression value, DataType type);

    /** Computes an expression that reads no column, or throws the error that kept it from being folded. */
    Expression.Constant constant(Expression expression);
}
