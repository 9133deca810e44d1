package dev.pando.mergetree.internal.scan;

import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.type.DataType;
import dev.pando.core.type.IntegerType;
import dev.pando.layout.ValueRange;
import dev.pando.mergetree.internal.index.Filter;
import java.util.List;
import java.util.Optional;

/** The ranges that a filter confines single columns to, which a layout may rule granules out by. */
final class ValueRanges {
    /** A column, and the range that it must be in. */
    record Bound(String column, DataType type, ValueRange range) {}

    private ValueRanges() {}

    static List<Bound> of(List<Filter> filters) {
        return filters.stream()
                .flatMap(filter -> filter.condition().conjuncts().stream())
                .flatMap(condition -> bound(condition).stream())
                .toList();
    }

    private static Optional<Bound> bound(Expression condition) {
        if (!(condition instanceof Expression.Call call
                && call.arguments().size() == 2
                && call.arguments().get(0) instanceof Expression.Input column
                && call.arguments().get(1) instanceof Expression.Constant constant)) {
            return Optional.empty();
        }
        DataType type = column.type().plain();
        Optional<Column> value = exactly(constant.value().flat(), type);
        return value.map(known -> switch (call.function()) {
                    case "equals" -> new ValueRange(value, value);
                    case "less", "lessOrEquals" -> new ValueRange(Optional.empty(), value);
                    case "greater", "greaterOrEquals" -> new ValueRange(value, Optional.empty());
                    default -> null;
                })
                .map(range -> new Bound(column.name(), type, range));
    }

    /** Only for types that comparisons order as {@link Column#compare} does, which NULL and NaN upset. */
    private static Optional<Column> exactly(Column value, DataType type) {
        if (value instanceof LongColumn number
                && number.type() instanceof IntegerType
                && type instanceof IntegerType integer
                && type != number.type()) {
            long given = number.values()[0];
            boolean fits = given >= integer.least()
                    && given <= integer.greatestLong()
                    && !(number.isUnsigned64() && given < 0);
            return fits ? Optional.of(new LongColumn(type, new long[] {given})) : Optional.empty();
        }
        return value.type().equals(type) && (value instanceof LongColumn || value instanceof BytesColumn)
                ? Optional.of(value)
                : Optional.empty();
    }
}
