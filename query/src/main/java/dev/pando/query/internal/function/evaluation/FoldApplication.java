package dev.pando.query.internal.function.evaluation;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Runs arrayFold's lambda: once over the first elements of all of a block's arrays, then over the second, and so on.
 *
 * @param arguments the arrays, and then the first value of the accumulator
 */
record FoldApplication(List<Node> arguments, List<Node> parameters, Node body) implements Function<Frame, Column> {
    @Override
    public Column apply(Frame frame) {
        int rows = frame.rows();
        List<ArrayColumn> arrays =
                LambdaApplication.arraysOfEqualSizes("arrayFold", arguments.subList(0, arguments.size() - 1), frame);
        int[] offsets = arrays.get(0).offsets();
        Column accumulators = frame.get(arguments.get(arguments.size() - 1));
        ColumnBuilder results = ColumnBuilder.of(accumulators.type(), rows);
        int[] resultOfRow = new int[rows];
        int[] active = IntStream.range(0, rows).toArray();
        for (int step = 0; active.length > 0; step++) {
            int[] continuing = new int[active.length];
            int[] positions = new int[active.length];
            int count = 0;
            for (int i = 0; i < active.length; i++) {
                int row = active[i];
                if (offsets[row] + step == offsets[row + 1]) {
                    resultOfRow[row] = results.size();
                    results.append(accumulators, i);
                } else {
                    continuing[count] = i;
                    positions[count] = offsets[row] + step;
                    active[count++] = row;
                }
            }
            active = Arrays.copyOf(active, count);
            if (count > 0) {
                Frame elements = frame.select(active, count);
                elements.put(parameters.get(0), accumulators.take(continuing, count));
                for (int i = 0; i < arrays.size(); i++) {
                    elements.put(parameters.get(i + 1), arrays.get(i).elements().take(positions, count));
                }
                accumulators = elements.get(body);
            }
        }
        return results.build().take(resultOfRow, rows);
    }
}
