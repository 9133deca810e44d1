package dev.pando.query.internal.operator;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.type.Field;
import dev.pando.query.internal.plan.Plan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** WITH FILL: adds a row of defaults for each value of a series that the sorted rows lack. */
final class FillReader implements BlockReader {
    private final BlockReader input;
    private final Plan.Fill plan;
    private final List<Field> fields;
    private final int key;
    private final int[] prefix;
    private final FillSeries series;
    private List<ColumnBuilder> output = List.of();
    private Block block = Block.of();
    private int row;
    private boolean isInputOver;

    /** A row of the current run of equal prefixes, which has a series of its own. */
    private Block group = Block.of();

    private int groupRow;
    private boolean isStarted;

    FillReader(BlockReader input, Plan.Fill plan, ExpressionCompiler compiler) {
        this.input = input;
        this.plan = plan;
        this.fields = plan.fields();
        this.key = Field.indexOf(fields, plan.key().column());
        this.prefix = plan.prefix().stream()
                .mapToInt(name -> Field.indexOf(fields, name))
                .toArray();
        this.series = new FillSeries(plan, fields.get(key).type().plain(), compiler);
        if (prefix.length == 0) {
            startGroup();
        }
    }

    @Override
    public @Nullable Block next() {
        output = fields.stream().map(field -> ColumnBuilder.of(field.type(), 0)).toList();
        while (output.get(key).size() < Blocks.MAX_ROWS && step()) {
            // Each step adds at most one row.
        }
        return output.get(key).size() == 0
                ? null
                : new Block(
                        output.stream().map(ColumnBuilder::build).toList(),
                        output.get(key).size());
    }

    private boolean step() {
        if (!hasRow()) {
            return fillToEnd();
        }
        if (!isInGroup()) {
            if (!fillToEnd()) {
                startGroup();
            }
            return true;
        }
        Column keys = block.column(key) instanceof NullableColumn nullable ? nullable.values() : block.column(key);
        boolean isMissing = block.column(key).isNull(row)
                || (keys instanceof DoubleColumn doubles && !Double.isFinite(doubles.values()[row]));
        if (!isMissing && !isStarted) {
            series.start(keys, row);
            isStarted = true;
        }
        int order = isMissing || !series.hasValue() ? 1 : series.compareWith(keys, row);
        if (order < 0) {
            addGap();
        } else if (!isMissing || plan.key().nullsFirst() || !fillToEnd()) {
            if (order == 0) {
                series.advance();
            }
            for (int column = 0; column < output.size(); column++) {
                output.get(column).append(block.column(column), row);
            }
            row++;
        }
        return true;
    }

    private boolean hasRow() {
        while (row == block.rowCount() && !isInputOver) {
            Block next = input.next();
            isInputOver = next == null;
            block = next == null
                    ? Block.of()
                    : new Block(next.columns().stream().map(Column::flat).toList(), next.rowCount());
            row = 0;
        }
        return !isInputOver;
    }

    private boolean isInGroup() {
        for (int column : prefix) {
            if (group.rowCount() == 0 || block.column(column).compare(row, group.column(column), groupRow) != 0) {
                return false;
            }
        }
        return true;
    }

    private void startGroup() {
        group = block;
        groupRow = row;
        isStarted = plan.from().isPresent();
        plan.from().ifPresent(from -> series.start(from, 0));
    }

    /** Adds one of the rows between a group's last and TO, if any is left. */
    private boolean fillToEnd() {
        boolean isDue = isStarted && plan.to().isPresent() && series.hasValue();
        if (isDue) {
            addGap();
        }
        return isDue;
    }

    private void addGap() {
        int size = output.get(key).size();
        output.get(key).append(series.current, 0);
        for (int column : prefix) {
            if (output.get(column).size() == size) {
                output.get(column).append(group.column(column), groupRow);
            }
        }
        for (int column = 0; column < output.size(); column++) {
            if (output.get(column).size() == size) {
                output.get(column).appendDefault();
            }
        }
        series.advance();
    }
}
