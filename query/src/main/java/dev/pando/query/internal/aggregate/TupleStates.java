package dev.pando.query.internal.aggregate;

import dev.pando.core.column.Block;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.TupleType;
import java.util.List;

/** Runs several functions side by side, each on one of the arguments, and gives a tuple of their results. */
final class TupleStates extends GroupStates {
    private final List<GroupStates> parts;

    private TupleStates(List<GroupStates> parts) {
        this.parts = parts;
    }

    /** The functions past the last argument take that one too. */
    static Aggregate of(List<Aggregate> functions) {
        return new Aggregate(
                new TupleType(functions.stream().map(Aggregate::resultType).toList()),
                false,
                () -> new TupleStates(functions.stream()
                        .map(function -> function.newStates().get())
                        .toList()));
    }

    @Override
    void resize(int capacity) {
        parts.forEach(part -> part.resize(capacity));
    }

    @Override
    void add(int[] groups, Block arguments) {
        for (int i = 0; i < parts.size(); i++) {
            parts.get(i).add(groups, Block.of(arguments.column(Math.min(i, arguments.columnCount() - 1))));
        }
    }

    @Override
    void write(int group, ByteWriter out) {
        parts.forEach(part -> part.write(group, out));
    }

    @Override
    void merge(int group, ByteReader in) {
        parts.forEach(part -> part.merge(group, in));
    }

    @Override
    void absorb(int group, GroupStates other, int otherGroup) {
        for (int i = 0; i < parts.size(); i++) {
            parts.get(i).absorb(group, ((TupleStates) other).parts.get(i), otherGroup);
        }
    }

    @Override
    void appendResult(int group, ColumnBuilder results) {
        TupleColumn.Builder tuples = (TupleColumn.Builder) results;
        for (int i = 0; i < parts.size(); i++) {
            parts.get(i).appendResult(group, tuples.elements().get(i));
        }
        tuples.endValue();
    }

    @Override
    long variableBytes() {
        return parts.stream().mapToLong(GroupStates::variableBytes).sum();
    }
}
