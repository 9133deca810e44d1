package dev.pando.query.internal.operator;

import dev.pando.core.column.Block;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.execution.CoreSettings;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.storage.Relation;
import dev.pando.core.internal.storage.Scan;
import dev.pando.core.internal.storage.ScanRequest;
import dev.pando.core.type.Field;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.Types;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;

/** Numbers at equal steps, in one column: {@code numbers(n)}, {@code system.numbers} or {@code system.one}. */
public record Numbers(Field column, long first, long count, long step) implements Relation {
    /** The one row that a SELECT without FROM reads. */
    public static final Numbers ONE = new Numbers(new Field("dummy", Types.UINT8), 0, 1, 0);

    public static Numbers of(long first, long count) {
        return new Numbers(new Field("number", Types.UINT64), first, count, 1);
    }

    public static Numbers zeros(long count) {
        return new Numbers(new Field("zero", Types.UINT8), 0, count, 0);
    }

    @Override
    public TableDefinition definition() {
        return TableDefinition.builder("SystemNumbers", ZoneOffset.UTC)
                .columns(ColumnDefinition.plain(List.of(column)))
                .build();
    }

    @Override
    public Scan scan(ScanRequest request) {
        long rows = request.filter().stream()
                .flatMap(filter -> filter.conjuncts().stream())
                .mapToLong(this::rowsToRead)
                .reduce(count, Math::min);
        // A LIMIT within max_rows_to_read must not fail for the rest of a block.
        long mostRows = request.context().get(CoreSettings.MAX_ROWS_TO_READ);
        long blockRows = mostRows == 0 ? Blocks.MAX_ROWS : Math.min(Blocks.MAX_ROWS, mostRows);
        request.context().control().progress().expect(rows == Long.MAX_VALUE ? 0 : rows);
        return new MemoryScan(
                List.of(column),
                rows / blockRows + (rows % blockRows == 0 ? 0 : 1),
                index -> block(index * blockRows, (int) Math.min(blockRows, rows - index * blockRows)),
                request);
    }

    /** An upper bound on the number ends the scan, so that {@code system.numbers WHERE number < 5} returns. */
    private long rowsToRead(Expression condition) {
        if (first >= 0
                && step == 1
                && condition instanceof Expression.Call call
                && List.of("less", "lessOrEquals", "equals").contains(call.function())
                && call.arguments().get(0) instanceof Expression.Input
                && call.arguments().get(1) instanceof Expression.Constant bound
                && bound.type() instanceof IntegerType) {
            long last = ((LongColumn) bound.value()).values()[0];
            return last < 0 || last == Long.MAX_VALUE ? count : Math.max(0, last + 1 - first);
        }
        return count;
    }

    private Block block(long offset, int rows) {
        long[] values = new long[rows];
        Arrays.setAll(values, row -> first + (offset + row) * step);
        return Block.of(new LongColumn(column.type(), values));
    }
}
