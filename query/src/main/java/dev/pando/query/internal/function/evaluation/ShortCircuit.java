package dev.pando.query.internal.function.evaluation;

import dev.pando.core.column.Column;
import dev.pando.query.internal.function.kernel.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * Computes the operands of a call. In and, or, if and multiIf, an operand that can fail is computed only for the rows
 * whose result depends on it, and has defaults in the others.
 */
final class ShortCircuit {
    private ShortCircuit() {}

    static Function<Frame, List<Column>> operands(String function, List<Node> arguments) {
        if (arguments.stream().skip(1).anyMatch(Node::canFail)) {
            if (function.equals("and") || function.equals("or")) {
                return frame -> logical(frame, arguments, function.equals("or"));
            }
            if (function.equals("if") || function.equals("multiIf")) {
                return frame -> conditional(frame, arguments);
            }
        }
        return frame -> {
            List<Column> columns = new ArrayList<>(arguments.size());
            for (Node argument : arguments) {
                columns.add(frame.get(argument));
            }
            return columns;
        };
    }

    private static List<Column> logical(Frame frame, List<Node> arguments, boolean deciding) {
        List<Column> columns = new ArrayList<>();
        boolean[] open = allRows(frame);
        for (Node argument : arguments) {
            Column column = computeWhere(frame, argument, open);
            columns.add(column);
            boolean[] truth = Vectors.truth(column);
            for (int row = 0; row < open.length; row++) {
                open[row] &= truth[row] != deciding || column.isNull(row);
            }
        }
        return columns;
    }

    private static List<Column> conditional(Frame frame, List<Node> arguments) {
        List<Column> columns = new ArrayList<>();
        boolean[] open = allRows(frame);
        for (int i = 0; i + 1 < arguments.size(); i += 2) {
            Column condition = computeWhere(frame, arguments.get(i), open);
            boolean[] taken = Vectors.truth(condition);
            for (int row = 0; row < open.length; row++) {
                taken[row] &= open[row];
                open[row] &= !taken[row];
            }
            columns.add(condition);
            columns.add(computeWhere(frame, arguments.get(i + 1), taken));
        }
        columns.add(computeWhere(frame, arguments.get(arguments.size() - 1), open));
        return columns;
    }

    private static boolean[] allRows(Frame frame) {
        boolean[] all = new boolean[frame.rows()];
        Arrays.fill(all, true);
        return all;
    }

    private static Column computeWhere(Frame frame, Node node, boolean[] needed) {
        if (!node.canFail()) {
            return frame.get(node);
        }
        int[] rows = new int[needed.length];
        int count = Vectors.rowsWhere(needed, true, needed.length, rows);
        return count == needed.length
                ? frame.get(node)
                : Vectors.scatter(frame.select(rows, count).get(node), rows, needed.length);
    }
}
