package dev.pando.query.internal.function.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Constant;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.ArrayType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.IntervalType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.value.Zone;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The arguments of one call, as a binder sees them. The {@code require} methods fail with ClickHouse's codes. */
public final class Arguments {
    private final Declaration function;
    private final List<Expression> expressions;
    private final @Nullable DataType requestedType;
    private final Resolver resolver;

    public Arguments(
            Declaration function, List<Expression> expressions, @Nullable DataType requestedType, Resolver resolver) {
        this.function = function;
        this.expressions = expressions;
        this.requestedType = requestedType;
        this.resolver = resolver;
    }

    /** Returns a call of the same function with other arguments. */
    public Arguments with(List<Expression> replaced) {
        return new Arguments(function, replaced, requestedType, resolver);
    }

    public String name() {
        return function.name();
    }

    public Resolver resolver() {
        return resolver;
    }

    public int count() {
        return expressions.size();
    }

    public List<Expression> all() {
        return expressions;
    }

    public Expression get(int index) {
        return expressions.get(index);
    }

    /** Returns the type of the column that the kernel will get. */
    public DataType type(int index) {
        DataType type = get(index).type();
        if (get(index) instanceof Expression.Lambda) {
            return Types.array(type.plain());
        }
        return function.has(Declaration.Trait.SEES_NULLS) ? type.plain() : type.nonNull();
    }

    /** Returns the result type that the caller gave. */
    public DataType requestedType() {
        if (requestedType == null) {
            throw error(ErrorCode.BAD_ARGUMENTS, "needs the name of a type");
        }
        return requestedType;
    }

    public DataType require(int index, Predicate<DataType> accepted, String expected) {
        if (!accepted.test(type(index))) {
            throw illegal(index, expected);
        }
        return type(index);
    }

    public IntegerType requireInteger(int index) {
        return (IntegerType) require(index, Kinds::isInteger, "an integer");
    }

    public DataType requireNumber(int index) {
        return require(index, Kinds::isNumber, "a number");
    }

    public DataType requireString(int index) {
        return require(index, Kinds::isString, "a string");
    }

    /** Returns the type of an array's elements. */
    public DataType requireArray(int index) {
        return ArrayColumn.elementType(require(index, ArrayType.class::isInstance, "an array"));
    }

    /** Returns whether an argument is a constant other than NULL. */
    public boolean isConstant(int index) {
        return get(index) instanceof Constant constant && !constant.value().isNull(0);
    }

    /** Returns an argument that must be a constant other than NULL, as one flat row. */
    public Column constant(int index) {
        if (get(index).inputs().isEmpty()) {
            Constant constant = resolver.constant(get(index));
            if (isConstant(index)) {
                return Vectors.withoutNulls(constant.value());
            }
        }
        throw error(ErrorCode.ILLEGAL_COLUMN, "needs a constant as argument " + (index + 1));
    }

    public long constantLong(int index) {
        require(index, type -> Kinds.isInteger(type.nonNull()) || type instanceof IntervalType, "an integer");
        return ((LongColumn) constant(index)).values()[0];
    }

    public byte[] constantBytes(int index) {
        require(index, type -> Kinds.isString(type.nonNull()), "a string");
        return ((BytesColumn) constant(index)).toBytes(0);
    }

    public String constantString(int index) {
        return new String(constantBytes(index), UTF_8);
    }

    /** Returns the time zone that argument {@code index} names, or without that one, the first argument's own. */
    public Optional<ZoneId> namedZone(int index) {
        if (index >= count()) {
            return count() == 0 ? Optional.empty() : Zone.namedBy(type(0).nonNull());
        }
        String name = constantString(index);
        try {
            return Optional.of(ZoneId.of(name));
        } catch (DateTimeException e) {
            throw new PandoException(ErrorCode.BAD_ARGUMENTS, "Unknown time zone " + Quoting.string(name), e);
        }
    }

    public Expression call(String name, Expression... arguments) {
        return resolver.call(name, List.of(arguments));
    }

    /** Converts an argument's values, and keeps it Nullable if it is. */
    public Expression castValues(int index, DataType type) {
        return resolver.cast(get(index), get(index).type().isNullable() ? Types.nullable(type) : type);
    }

    public PandoException illegal(int index, String expected) {
        return error(
                ErrorCode.ILLEGAL_TYPE_OF_ARGUMENT,
                "takes %s as argument %d, but got %s"
                        .formatted(expected, index + 1, get(index).type()));
    }

    /** Returns an error whose message is the function's name and then {@code problem}. */
    public PandoException error(ErrorCode code, String problem) {
        return new PandoException(code, "Function " + name() + " " + problem);
    }
}
