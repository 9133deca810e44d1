package dev.pando.query.internal.function.evaluation;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.type.Types;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Runs a lambda over all the elements of a block's arrays at once, and gives arrays of its results. */
record LambdaApplication(String function, List<Node> arrays, List<Node> parameters, Node body)
        implements Function<Frame, Column> {
    static List<ArrayColumn> arraysOfEqualSizes(String function, List<Node> arrays, Frame frame) {
        int rows = frame.rows();
        List<ArrayColumn> columns = arrays.stream()
                .map(array -> (ArrayColumn) frame.get(array).flat())
                .toList();
        int[] offsets = columns.get(0).offsets();
        for (ArrayColumn column : columns) {
            if (!Arrays.equals(offsets, 0, rows + 1, column.offsets(), 0, rows + 1)) {
                throw new PandoException(
                        ErrorCode.SIZES_OF_ARRAYS_DONT_MATCH, "The arrays passed to " + function + " differ in size");
            }
        }
        return columns;
    }

    @Override
    public Column apply(Frame frame) {
        int rows = frame.rows();
        List<ArrayColumn> columns = arraysOfEqualSizes(function, arrays, frame);
        int[] offsets = columns.get(0).offsets();
        int[] owners = new int[offsets[rows]];
        for (int row = 0; row < rows; row++) {
            Arrays.fill(owners, offsets[row], offsets[row + 1], row);
        }
        // Several parameters over one array take its tuples apart.
        List<Column> values = parameters.size() > columns.size()
                ? ((TupleColumn) columns.get(0).elements()).elements()
                : columns.stream().map(ArrayColumn::elements).toList();
        Frame elements = frame.select(owners, owners.length);
        for (int i = 0; i < parameters.size(); i++) {
            elements.put(parameters.get(i), values.get(i));
        }
        Column results = elements.get(body);
        return new ArrayColumn(Types.array(results.type()), results, offsets, rows);
    }
}
