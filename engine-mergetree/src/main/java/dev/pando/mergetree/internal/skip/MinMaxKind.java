package dev.pando.mergetree.internal.skip;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.ConstantColumn;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.ColumnCodec;
import dev.pando.core.type.DataType;
import java.util.List;

/** {@code minmax}: the least and the greatest value of each element. */
public record MinMaxKind() implements IndexKind {
    /**
     * What one element holds.
     *
     * @param ends the least and the greatest value but for NULL and NaN; no rows if there is no such value
     * @param hasMissing whether there is a NULL or a NaN
     */
    public record Extremes(Column ends, boolean hasMissing) {}

    public static List<Extremes> read(ByteReader in, List<DataType> types) {
        return types.stream()
                .map(type -> new Extremes(ColumnCodec.read(in, type.nonNull(), in.readByte()), in.readBoolean()))
                .toList();
    }

    @Override
    public Summarizer newSummarizer(List<DataType> types) {
        Extremes[] known = types.stream()
                .map(type -> new Extremes(ColumnBuilder.of(type.nonNull(), 0).build(), false))
                .toArray(Extremes[]::new);
        return new Summarizer() {
            @Override
            public void add(Block elements) {
                for (int position = 0; position < known.length; position++) {
                    Extremes before = known[position];
                    Extremes added = extremesOf(elements.column(position));
                    known[position] = new Extremes(
                            extremesOf(Column.concatenate(List.of(before.ends, added.ends))).ends,
                            before.hasMissing || added.hasMissing);
                }
            }

            @Override
            public void write(ByteWriter out) {
                for (Extremes extremes : known) {
                    out.writeByte(extremes.ends.size());
                    ColumnCodec.write(out, extremes.ends);
                    out.writeBoolean(extremes.hasMissing);
                }
            }
        };
    }

    private static Extremes extremesOf(Column source) {
        Column column = source instanceof ConstantColumn constant ? constant.value() : source;
        boolean[] nulls = column instanceof NullableColumn nullable ? nullable.nulls() : null;
        Column values = column instanceof NullableColumn nullable ? nullable.values() : column;
        double[] floats = values instanceof DoubleColumn doubles ? doubles.values() : null;
        int least = -1;
        int greatest = -1;
        boolean hasMissing = false;
        for (int row = 0; row < values.size(); row++) {
            if ((nulls != null && nulls[row]) || (floats != null && Double.isNaN(floats[row]))) {
                hasMissing = true;
            } else if (least < 0) {
                least = row;
                greatest = row;
            } else if (values.compare(row, values, greatest) > 0) {
                greatest = row;
            } else if (values.compare(row, values, least) < 0) {
                least = row;
            }
        }
        return new Extremes(
                values.take(new int[] {least, greatest}, least < 0 ? 0 : 2).flat(), hasMissing);
    }
}
