package dev.pando.core.internal.expression;

import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.type.DataType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.StringType;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds the values that a condition lists for an expression, with =, IN, AND and OR. */
public final class AllowedValues {
    private AllowedValues() {}

    /** Returns values among which {@code subject} is wherever the condition holds, or nothing if it names none. */
    public static Optional<Column> of(Expression condition, Expression subject, ExpressionCompiler compiler) {
        DataType type = subject.type().nonNull().plain();
        if (type instanceof FloatType) {
            // Zero has two forms, which are equal and hash differently.
            return Optional.empty();
        }
        if (condition instanceof Expression.In in) {
            return Optional.of(in.elements()).filter(elements -> in.value().equals(subject));
        }
        if (!(condition instanceof Expression.Call call)) {
            return Optional.empty();
        }
        List<Expression> arguments = call.arguments();
        Supplier<Stream<Column>> listed =
                () -> arguments.stream().flatMap(argument -> of(argument, subject, compiler).stream());
        return switch (call.function()) {
            case "and" -> listed.get().min(Comparator.comparingInt(Column::size));
            case "or" ->
                Optional.of(listed.get().toList())
                        .filter(lists -> lists.size() == arguments.size())
                        .map(Column::concatenate);
            case "equals" ->
                arguments.contains(subject)
                                && arguments.get(1 - arguments.indexOf(subject)) instanceof Expression.Constant constant
                        ? converted(constant, type, compiler)
                        : Optional.empty();
            default -> Optional.empty();
        };
    }

    /** A number that wraps in the conversion equals no value of the type, so listing what it wraps to does no harm. */
    private static Optional<Column> converted(
            Expression.Constant constant, DataType type, ExpressionCompiler compiler) {
        DataType own = constant.type().nonNull().plain();
        boolean comparesAsConverted = own.equals(type)
                || own instanceof StringType
                || (own instanceof IntegerType && type instanceof IntegerType);
        try {
            return comparesAsConverted
                    ? Optional.of(compiler.evaluator(List.of(compiler.cast(constant, type)), List.of())
                            .evaluate(new Block(List.of(), 1))
                            .column(0)
                            .flat())
                    : Optional.empty();
        } catch (PandoException notOfTheType) {
            return Optional.empty();
        }
    }
}
