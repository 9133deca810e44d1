package dev.pando.query.internal.aggregate;

import dev.pando.core.column.Block;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.ConstantColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.AggregateFunctionType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.NullableType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Vectors;
import java.util.List;

/** The suffixes that make one aggregate function of another, and the skipping of NULLs that all functions share. */
final class Combinators {
    private Combinators() {}

    /** Makes a function of non-null arguments skip the rows in which any is NULL. */
    static Aggregate skippingNulls(Aggregate inner) {
        Aggregate result = inner.isNullWhenEmpty() ? orNull(inner) : inner;
        return result.wrap(result.resultType(), states -> new Selecting(states) {
            @Override
            int select(Block arguments, int[] rows) {
                boolean[] skipped = null;
                for (Column column : arguments.columns()) {
                    if (column.type().isNullable()) {
                        boolean[] nulls = nullable(column).nulls();
                        skipped = skipped == null ? nulls : Vectors.either(skipped, nulls, arguments.rowCount());
                    }
                }
                return Vectors.rowsWhere(
                        skipped == null ? new boolean[arguments.rowCount()] : skipped,
                        false,
                        arguments.rowCount(),
                        rows);
            }

            @Override
            List<Column> passed(Block arguments) {
                return arguments.columns().stream()
                        .map(column ->
                                column.type().isNullable() ? nullable(column).values() : column)
                        .toList();
            }
        });
    }

    /** {@code -If}: takes the rows in which an extra, last argument is neither zero nor NULL. */
    static Aggregate filtered(Aggregate inner) {
        return inner.wrap(inner.resultType(), states -> new Selecting(states) {
            @Override
            int select(Block arguments, int[] rows) {
                return Vectors.trueRows(arguments.column(arguments.columnCount() - 1), rows);
            }

            @Override
            List<Column> passed(Block arguments) {
                return arguments.columns().subList(0, arguments.columnCount() - 1);
            }
        });
    }

    /** {@code -OrNull}: gives NULL for a group of no rows. */
    static Aggregate orNull(Aggregate inner) {
        return orEmpty(
                inner,
                NullableType.canHold(inner.resultType()) ? Types.nullable(inner.resultType()) : inner.resultType());
    }

    /** {@code -OrDefault}: gives the default of {@code resultType} for a group of no rows. */
    static Aggregate orEmpty(Aggregate inner, DataType resultType) {
        boolean addsNull = !resultType.equals(inner.resultType());
        return inner.wrap(resultType, states -> new Counted(states) {
            @Override
            void appendResult(int group, ColumnBuilder results) {
                if (count(group) == 0) {
                    results.appendDefault();
                } else if (addsNull) {
                    states.appendResult(group, ((NullableColumn.Builder) results).values());
                    ((NullableColumn.Builder) results).endValue();
                } else {
                    states.appendResult(group, results);
                }
            }
        });
    }

    /** {@code -Array}: takes the elements of arrays as rows. */
    static Aggregate overElements(Aggregate inner) {
        return inner.wrap(inner.resultType(), states -> new GroupStates.Wrapper(states) {
            @Override
            void add(int[] groups, Block arguments) {
                Elements elements = Elements.of(groups, arguments);
                states.add(elements.groups(), new Block(elements.columns(), elements.groups().length));
            }
        });
    }

    /** {@code -Distinct}: takes each distinct row once. */
    static Aggregate distinct(Aggregate inner, List<DataType> arguments) {
        return new Aggregate(
                inner.resultType(),
                inner.isNullWhenEmpty(),
                () -> new CollectedRows(
                        arguments, true, Long.MAX_VALUE, (rows, results) -> results.append(inner.over(rows), 0)));
    }

    /** {@code -State}: gives the state in place of the result. */
    static Aggregate state(Aggregate inner, AggregateFunctionType stateType) {
        return inner.wrap(stateType, states -> new GroupStates.Wrapper(states) {
            private final ByteWriter scratch = new ByteWriter();

            @Override
            void appendResult(int group, ColumnBuilder results) {
                BoundAggregate.appendState(states, group, scratch, (BytesColumn.Builder) results);
            }
        });
    }

    /** {@code -Merge}: takes states in place of rows. */
    static Aggregate merging(Aggregate inner) {
        return inner.wrap(inner.resultType(), states -> new GroupStates.Wrapper(states) {
            @Override
            void add(int[] groups, Block arguments) {
                BoundAggregate.mergeStates(
                        states, groups, (BytesColumn) arguments.column(0).flat());
            }
        });
    }

    private static NullableColumn nullable(Column column) {
        return (NullableColumn) (column instanceof ConstantColumn ? column.flat() : column);
    }

    /** Passes on some of the rows. */
    private abstract static class Selecting extends GroupStates.Wrapper {
        private int[] rows = new int[0];

        Selecting(GroupStates inner) {
            super(inner);
        }

        /** Writes the rows that count to an array with a place for each, and returns their number. */
        abstract int select(Block arguments, int[] rows);

        /** Returns the columns that the inner function takes. */
        abstract List<Column> passed(Block arguments);

        @Override
        final void add(int[] groups, Block arguments) {
            Block selected = take(arguments);
            for (int i = 0; i < selected.rowCount(); i++) {
                rows[i] = groups[rows[i]];
            }
            inner.add(rows, selected);
        }

        @Override
        final void addAll(int group, Block arguments) {
            inner.addAll(group, take(arguments));
        }

        private Block take(Block arguments) {
            int size = arguments.rowCount();
            rows = rows.length < size ? new int[size] : rows;
            int count = select(arguments, rows);
            Block all = new Block(inner.readsValues() ? passed(arguments) : List.of(), size);
            return count == size ? all : all.take(rows, count);
        }
    }
}
