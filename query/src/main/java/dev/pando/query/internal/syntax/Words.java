package dev.pando.query.internal.syntax;

import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds SQL from pieces with a separator between them. Absent and empty pieces leave no trace. */
final class Words {
    private final StringJoiner pieces;

    private Words(String separator) {
        pieces = new StringJoiner(separator);
    }

    static Words of(String first) {
        return separatedBy(" ").add(first);
    }

    static Words separatedBy(String separator) {
        return new Words(separator);
    }

    /** Returns the keywords that a constant is named for. */
    static String keywords(Enum<?> constant) {
        return constant.name().replace('_', ' ');
    }

    static <T> String list(List<? extends T> nodes, Function<T, String> printer) {
        return join(", ", nodes, printer);
    }

    // A loop, because a stream would add several stack frames to each level of the tree.
    static <T> String join(String separator, List<? extends T> nodes, Function<T, String> printer) {
        StringJoiner joined = new StringJoiner(separator);
        for (T node : nodes) {
            joined.add(printer.apply(node));
        }
        return joined.toString();
    }

    Words add(String piece) {
        if (!piece.isEmpty()) {
            pieces.add(piece);
        }
        return this;
    }

    Words addIf(boolean condition, String piece) {
        return condition ? add(piece) : this;
    }

    <T> Words clause(String keyword, @Nullable T node, Function<T, String> printer) {
        return node == null ? this : add(of(keyword).add(printer.apply(node)).toString());
    }

    Words clause(String keyword, @Nullable ExpressionNode expression) {
        return clause(keyword, expression, ExpressionPrinter::unaliased);
    }

    <T> Words listClause(String keyword, List<? extends T> nodes, Function<T, String> printer) {
        return nodes.isEmpty()
                ? this
                : add(of(keyword).add(list(nodes, printer)).toString());
    }

    <T> Words parenthesized(String keyword, List<? extends T> nodes, Function<T, String> printer) {
        return nodes.isEmpty()
                ? this
                : add(of(keyword).add("(" + list(nodes, printer) + ")").toString());
    }

    @Override
    public String toString() {
        return pieces.toString();
    }
}
