package dev.pando.query.internal.analyzer;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.failure.Unsupported;
import dev.pando.query.internal.syntax.SelectNode.Subtotals;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The keys of a GROUP BY, each once, and the subsets of them that rows are grouped by.
 *
 * @param sets in the order of their groups in the result
 * @param areListed whether they come from GROUPING SETS, where a set without keys has a group even of no rows
 */
record GroupingSets(List<Expression> keys, List<List<Expression>> sets, boolean areListed) {
    private static final int MAX_CUBE_KEYS = 10;

    /**
     * Takes the keys as they are written: a list for each set of GROUPING SETS, and otherwise any lists. ROLLUP and CUBE
     * make no subtotals for a constant.
     */
    static GroupingSets of(List<List<Expression>> written, Subtotals subtotals) {
        List<Expression> keys =
                written.stream().flatMap(List::stream).distinct().toList();
        List<Expression> varying = keys.stream()
                .filter(key -> !(key instanceof Expression.Constant))
                .toList();
        int count = varying.size();
        if (subtotals == Subtotals.CUBE && count > MAX_CUBE_KEYS) {
            throw Unsupported.feature("CUBE of over %d keys".formatted(MAX_CUBE_KEYS));
        }
        return new GroupingSets(
                keys,
                switch (subtotals) {
                    case NONE -> List.of(keys);
                    case SETS -> written;
                    case ROLLUP ->
                        IntStream.rangeClosed(0, count)
                                .mapToObj(dropped -> varying.subList(0, count - dropped))
                                .toList();
                    case CUBE ->
                        IntStream.range(0, 1 << count)
                                .mapToObj(dropped -> IntStream.range(0, count)
                                        .filter(key -> (dropped >> (count - 1 - key) & 1) == 0)
                                        .mapToObj(varying::get)
                                        .toList())
                                .toList();
                },
                subtotals == Subtotals.SETS);
    }

    boolean isPlain() {
        return sets.equals(List.of(keys));
    }

    /** Returns the value of {@code grouping(arguments)}: a bit for each argument that a set leaves out, the first highest. */
    long mask(List<Expression> arguments, List<Expression> set) {
        if (!keys.containsAll(arguments)) {
            throw new PandoException(ErrorCode.BAD_ARGUMENTS, "Each argument of grouping must be a key of GROUP BY");
        }
        return arguments.stream().mapToLong(key -> set.contains(key) ? 0 : 1).reduce(0, (mask, bit) -> mask << 1 | bit);
    }
}
