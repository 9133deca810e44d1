package dev.pando.cli.internal.parquet;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.TupleType;
import dev.pando.core.type.Types;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.Type;

/**
 * Takes one field of Parquet's records into a builder. Lists and repeated fields become arrays, and other groups tuples.
 * As in ClickHouse, a list that is NULL is read as empty, and a group as its defaults.
 *
 * @param bind names the builder that the following records go to
 * @param close is told how many values the builder must have once the enclosing group has ended
 */
record FieldReader(
        DataType type, Converter converter, Consumer<ColumnBuilder> bind, ObjIntConsumer<ColumnBuilder> close) {
    /** Sixteen bytes are taken for an address where {@code wanted} has one. */
    static FieldReader of(Type field, Optional<DataType> wanted) {
        return field.isRepetition(Type.Repetition.REPEATED)
                ? repeated(single(field, partOf(wanted, 0)), false)
                : single(field, wanted);
    }

    static FieldReader group(GroupType group, IntFunction<Optional<DataType>> wanted, boolean hasNames) {
        List<FieldReader> fields = IntStream.range(0, group.getFieldCount())
                .mapToObj(i -> of(group.getType(i), wanted.apply(i)))
                .toList();
        TupleType type = new TupleType(
                fields.stream().map(FieldReader::type).toList(),
                hasNames ? group.getFields().stream().map(Type::getName).toList() : List.of());
        Tuples tuples = new Tuples(type, fields);
        return new FieldReader(type, tuples, tuples::bind, FieldReader::fillAbsent);
    }

    private static FieldReader single(Type field, Optional<DataType> wanted) {
        if (field.isPrimitive()) {
            LeafReader leaf = new LeafReader(
                    field.asPrimitiveType(),
                    wanted.filter(type -> type.nonNull() == Types.IPV6).isPresent());
            return new FieldReader(leaf.type(), leaf, leaf::bind, FieldReader::fillAbsent);
        }
        GroupType group = field.asGroupType();
        LogicalTypeAnnotation logical = group.getLogicalTypeAnnotation();
        if (logical == null || group.getFieldCount() != 1 || !group.getType(0).isRepetition(Type.Repetition.REPEATED)) {
            return group(group, i -> partOf(wanted, i), true);
        }
        Type item = group.getType(0);
        int width = item.isPrimitive() ? 0 : item.asGroupType().getFieldCount();
        Optional<DataType> element = partOf(wanted, 0);
        FieldReader items;
        if (width == 2 && !(logical instanceof LogicalTypeAnnotation.ListLogicalTypeAnnotation)) {
            items = repeated(group(item.asGroupType(), i -> partOf(element, i), false), true);
        } else if (width == 1
                && !item.getName().equals("array")
                && !item.getName().equals(group.getName() + "_tuple")) {
            items = repeated(unwrapped(of(item.asGroupType().getType(0), element)), false);
        } else {
            // Older writers repeat the element itself.
            items = of(item, wanted);
        }
        return new FieldReader(items.type, new Wrapper(items.converter), items.bind, items.close);
    }

    private static FieldReader repeated(FieldReader element, boolean mayBeMap) {
        List<DataType> pair = mayBeMap ? ((TupleType) element.type).elements() : List.of();
        return new FieldReader(
                mayBeMap && !pair.get(0).isNullable() ? Types.map(pair.get(0), pair.get(1)) : Types.array(element.type),
                element.converter,
                builder -> element.bind.accept(((ArrayColumn.Builder) builder).elements()),
                (builder, size) -> ((ArrayColumn.Builder) builder).endValue());
    }

    /** Reads a repeated group whose only field is the element of a list. */
    private static FieldReader unwrapped(FieldReader element) {
        Elements elements = new Elements(element);
        return new FieldReader(element.type, elements, elements::bind, FieldReader::fillAbsent);
    }

    private static Optional<DataType> partOf(Optional<DataType> whole, int position) {
        return whole.map(DataType::nonNull)
                .flatMap(type -> type instanceof TupleType tuple
                        ? tuple.elements().stream().skip(position).findFirst()
                        : Optional.of(type)
                                .filter(list -> list.representation() == Representation.ARRAY)
                                .map(ArrayColumn::elementType));
    }

    private static void fillAbsent(ColumnBuilder builder, int size) {
        if (builder.size() < size) {
            builder.appendDefault();
        }
    }

    private static class Wrapper extends GroupConverter {
        private final Converter only;

        Wrapper(Converter only) {
            this.only = only;
        }

        @Override
        public Converter getConverter(int position) {
            return only;
        }

        @Override
        public void start() {}

        @Override
        public void end() {}
    }

    private static final class Elements extends Wrapper {
        private final FieldReader element;
        private ColumnBuilder builder;
        private int sizeAtStart;

        Elements(FieldReader element) {
            super(element.converter);
            this.element = element;
            this.builder = ColumnBuilder.of(element.type, 0);
        }

        void bind(ColumnBuilder next) {
            builder = next;
            element.bind.accept(next);
        }

        @Override
        public void start() {
            sizeAtStart = builder.size();
        }

        @Override
        public void end() {
            element.close.accept(builder, sizeAtStart + 1);
        }
    }

    private static final class Tuples extends GroupConverter {
        private final List<FieldReader> fields;
        private TupleColumn.Builder builder;

        Tuples(TupleType type, List<FieldReader> fields) {
            this.fields = fields;
            this.builder = new TupleColumn.Builder(type, 0);
        }

        void bind(ColumnBuilder next) {
            builder = (TupleColumn.Builder) next;
            for (int i = 0; i < fields.size(); i++) {
                fields.get(i).bind.accept(builder.elements().get(i));
            }
        }

        @Override
        public Converter getConverter(int position) {
            return fields.get(position).converter;
        }

        @Override
        public void start() {}

        @Override
        public void end() {
            builder.endValue();
            for (int i = 0; i < fields.size(); i++) {
                fields.get(i).close.accept(builder.elements().get(i), builder.size());
            }
        }
    }
}
