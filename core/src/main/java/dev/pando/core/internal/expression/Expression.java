package dev.pando.core.internal.expression;

import dev.pando.core.column.Column;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.ColumnCodec;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Field;
import dev.pando.core.type.Types;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An expression whose names are resolved and whose types are known. It is plain data: two that are equal compute the
 * same thing, unless they draw random numbers.
 */
public sealed interface Expression {
    /** Returns the type as {@code toTypeName} gives it. Its columns have the {@linkplain DataType#plain() plain} one. */
    DataType type();

    List<Expression> children();

    /** Returns the columns that the expression reads, in order of first use. */
    default Set<Input> inputs() {
        Set<Input> inputs = new LinkedHashSet<>();
        if (this instanceof Input input) {
            inputs.add(input);
        }
        children().forEach(child -> inputs.addAll(child.inputs()));
        if (this instanceof Lambda lambda) {
            lambda.parameters().forEach(inputs::remove);
        }
        return inputs;
    }

    /** Returns this with each outermost subexpression for which {@code replacement} has one of the same type replaced. */
    default Expression replace(Function<Expression, Optional<? extends Expression>> replacement) {
        Optional<? extends Expression> replaced = replacement.apply(this);
        if (replaced.isPresent()) {
            return replaced.get();
        }
        if (this instanceof Call call) {
            return new Call(
                    call.function(),
                    call.arguments().stream()
                            .map(argument -> argument.replace(replacement))
                            .toList(),
                    call.type());
        }
        if (this instanceof In in) {
            return new In(in.value().replace(replacement), in.elements());
        }
        if (this instanceof Lambda lambda) {
            // What depends on a parameter means nothing outside the lambda, even if it looks the same.
            return new Lambda(
                    lambda.parameters(),
                    lambda.body()
                            .replace(inner -> Collections.disjoint(inner.inputs(), lambda.parameters())
                                    ? replacement.apply(inner)
                                    : Optional.empty()));
        }
        return this;
    }

    /** Returns the conditions that this one joins with AND, or itself alone. */
    default List<Expression> conjuncts() {
        return this instanceof Call call && call.function().equals("and")
                ? call.arguments().stream()
                        .flatMap(argument -> argument.conjuncts().stream())
                        .toList()
                : List.of(this);
    }

    /** A column of the block that the expression is evaluated over, or a lambda's parameter. */
    record Input(String name, DataType type) implements Expression {
        public static Input of(Field field) {
            return new Input(field.name(), field.type());
        }

        public Field field() {
            return new Field(name, type);
        }

        @Override
        public List<Expression> children() {
            return List.of();
        }
    }

    /** A value, held as a flat column of one row. */
    record Constant(Column value, DataType type) implements Expression {
        public Constant {
            if (value.size() != 1 || !value.type().equals(type.plain())) {
                throw new IllegalArgumentException(value + " is not one value of " + type);
            }
            value = value.flat();
        }

        public Constant(Column value) {
            this(value, value.type());
        }

        public static Constant of(DataType type, @Nullable Object value) {
            return new Constant(Column.of(type, new @Nullable Object[] {value}), type);
        }

        @Override
        public List<Expression> children() {
            return List.of();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Constant constant
                    && type.equals(constant.type)
                    && Arrays.equals(bytes(), constant.bytes());
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(bytes());
        }

        private byte[] bytes() {
            ByteWriter bytes = new ByteWriter();
            ColumnCodec.write(bytes, value);
            return bytes.toByteArray();
        }
    }

    /**
     * A scalar function, under its main ClickHouse name; operators are {@code plus}, {@code equals}, {@code and} and so
     * on. Only {@link ExpressionCompiler#call} knows the right type, so build one through it.
     */
    record Call(String function, List<Expression> arguments, DataType type) implements Expression {
        public Call {
            arguments = List.copyOf(arguments);
        }

        @Override
        public List<Expression> children() {
            return arguments;
        }
    }

    /**
     * Whether a value is in a set that is already known. It is NULL for a NULL value; NOT IN is {@code not} of it.
     *
     * @param elements a flat column of the value's {@linkplain DataType#nonNull() non-null} type, in any order
     */
    record In(Expression value, Column elements) implements Expression {
        @Override
        public DataType type() {
            return value.type().isNullable() ? Types.nullable(Types.UINT8) : Types.UINT8;
        }

        @Override
        public List<Expression> children() {
            return List.of(value);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof In in
                    && value.equals(in.value)
                    && elements.size() == in.elements.size()
                    && IntStream.range(0, elements.size())
                            .allMatch(row -> elements.compare(row, in.elements, row) == 0);
        }

        @Override
        public int hashCode() {
            return 31 * value.hashCode() + elements.size();
        }
    }

    /** The function that a higher-order function such as {@code arrayMap} takes. Its type is its body's. */
    record Lambda(List<Input> parameters, Expression body) implements Expression {
        public Lambda {
            parameters = List.copyOf(parameters);
        }

        @Override
        public DataType type() {
            return body.type();
        }

        @Override
        public List<Expression> children() {
            return List.of(body);
        }
    }
}
