package dev.pando.query.internal.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Mapping over the lists and the optional parts of nodes. */
final class Nodes {
    private Nodes() {}

    // A loop, because a stream would add several stack frames to each level of a recursive pass.
    static <T> List<T> map(List<T> nodes, UnaryOperator<T> mapper) {
        List<T> mapped = new ArrayList<>(nodes.size());
        for (T node : nodes) {
            mapped.add(mapper.apply(node));
        }
        return mapped;
    }

    static <T> @Nullable T mapIfPresent(@Nullable T node, UnaryOperator<T> mapper) {
        return node == null ? null : mapper.apply(node);
    }
}
