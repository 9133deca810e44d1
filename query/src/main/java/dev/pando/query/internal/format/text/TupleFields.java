package dev.pando.query.internal.format.text;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Field;
import dev.pando.core.type.TupleType;
import dev.pando.query.internal.format.Format;
import dev.pando.query.internal.format.LoadedBlock;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** CSV has a field for each element of a tuple, named as {@code point.x} or {@code point.1}. */
final class TupleFields {
    private TupleFields() {}

    static List<Field> flatten(List<Field> columns) {
        return columns.stream().flatMap(TupleFields::leaves).toList();
    }

    static List<Column> flattenColumns(List<Column> columns) {
        return columns.stream()
                .flatMap(column -> isSplit(column.type())
                        ? flattenColumns(((TupleColumn) column.flat()).elements()).stream()
                        : Stream.of(column))
                .toList();
    }

    /** Returns a reader of {@code columns}, given one of their flattened form. */
    static Format.Reader joining(Format.Reader flat, List<Field> columns) {
        return () -> {
            LoadedBlock block = flat.next();
            return block == null ? null : join(block, columns);
        };
    }

    private static LoadedBlock join(LoadedBlock flat, List<Field> columns) {
        int rows = flat.rows().rowCount();
        Iterator<Column> leaves = flat.rows().columns().iterator();
        Iterator<BitSet> omittedLeaves = flat.omitted().iterator();
        List<Column> joined = new ArrayList<>();
        List<BitSet> omitted = new ArrayList<>();
        for (Field column : columns) {
            joined.add(join(column.type().plain(), leaves, rows));
            BitSet wholly = omittedLeaves.next();
            leaves(column).skip(1).forEach(leaf -> wholly.and(omittedLeaves.next()));
            omitted.add(wholly);
        }
        return new LoadedBlock(new Block(joined, rows), omitted);
    }

    private static Column join(DataType type, Iterator<Column> leaves, int rows) {
        return isSplit(type)
                ? new TupleColumn(
                        type,
                        ((TupleType) type)
                                .elements().stream()
                                        .map(element -> join(element, leaves, rows))
                                        .toList(),
                        rows)
                : leaves.next();
    }

    private static Stream<Field> leaves(Field column) {
        if (!isSplit(column.type())) {
            return Stream.of(column);
        }
        TupleType tuple = column.type() instanceof TupleType declared
                ? declared
                : (TupleType) column.type().plain();
        return IntStream.range(0, tuple.elements().size())
                .mapToObj(i -> new Field(
                        column.name() + "."
                                + (tuple.names().isEmpty()
                                        ? Integer.toString(i + 1)
                                        : tuple.names().get(i)),
                        tuple.elements().get(i)))
                .flatMap(TupleFields::leaves);
    }

    private static boolean isSplit(DataType type) {
        return type.plain() instanceof TupleType tuple && !tuple.elements().isEmpty();
    }
}
