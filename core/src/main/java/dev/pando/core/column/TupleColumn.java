package dev.pando.core.column;

import dev.pando.core.type.DataType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.TupleType;
import java.util.List;

/** Tuples, as one column for each element. */
public final class TupleColumn extends Column {
    private final List<Column> elements;

    public TupleColumn(DataType type, List<Column> elements, int size) {
        super(type, Representation.TUPLE, size);
        List<DataType> types = elements.stream().map(Column::type).toList();
        if (!((TupleType) type()).elements().equals(types) || elements.stream().anyMatch(e -> e.size() != size)) {
            throw new IllegalArgumentException("Columns of %s do not make %d of %s".formatted(types, size, type));
        }
        this.elements = elements.stream().map(Column::flat).toList();
    }

    /** Returns tuples with unnamed elements. */
    public static TupleColumn of(List<Column> elements, int size) {
        return new TupleColumn(new TupleType(elements.stream().map(Column::type).toList()), elements, size);
    }

    public List<Column> elements() {
        return elements;
    }

    @Override
    public long byteSize() {
        return elements.stream().mapToLong(Column::byteSize).sum();
    }

    @Override
    public TupleColumn take(int[] rows, int count) {
        return new TupleColumn(
                type(),
                elements.stream().map(element -> element.take(rows, count)).toList(),
                count);
    }

    @Override
    int compareBase(int row, Column other, int otherRow) {
        List<Column> right = ((TupleColumn) other).elements;
        for (int i = 0; i < elements.size(); i++) {
            int order = elements.get(i).compareBase(row, right.get(i), otherRow);
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    /** Builds a {@link TupleColumn}. To add a tuple, append to each of {@link #elements}, then call {@link #endValue}. */
    public static final class Builder extends ColumnBuilder {
        private final List<ColumnBuilder> elements;
        private int size;

        public Builder(DataType type, int expectedRows) {
            super(type);
            elements = ((TupleType) type.plain())
                    .elements().stream()
                            .map(element -> ColumnBuilder.of(element, expectedRows))
                            .toList();
        }

        public List<ColumnBuilder> elements() {
            return elements;
        }

        public void endValue() {
            size++;
        }

        @Override
        public int size() {
            return size;
        }

        @Override
        public void appendDefault() {
            for (int i = 0; i < elements.size(); i++) {
                elements.get(i).appendDefault();
            }
            size++;
        }

        @Override
        void appendBase(Column source, int row) {
            List<Column> sources = ((TupleColumn) source).elements;
            for (int i = 0; i < elements.size(); i++) {
                elements.get(i).appendBase(sources.get(i), row);
            }
            size++;
        }

        @Override
        public void truncate(int rows) {
            size = Math.min(size, rows);
            elements.forEach(element -> element.truncate(size));
        }

        @Override
        public TupleColumn build() {
            return new TupleColumn(
                    type(), elements.stream().map(ColumnBuilder::build).toList(), size);
        }
    }
}
