package dev.pando.internal.clickhouse;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.column.Columns;
import dev.pando.core.type.DataType;
import dev.pando.core.type.LowCardinalityType;
import dev.pando.core.type.NullableType;
import dev.pando.core.type.TupleType;
import dev.pando.query.internal.format.binary.NativeColumnWriter;
import java.util.function.Function;

/** Writes values to the streams that {@link StreamTree#streamsOf} lists. */
record StreamEncoder(Function<String, ByteWriter> streams) {
    void write(DataType declared, StreamName name, Column source) {
        DataType type = StreamTree.unwrapped(declared);
        int rows = source.size();
        if (type instanceof LowCardinalityType) {
            // As in Native, each run of rows brings its own entries, so the shared dictionary stays empty.
            new NativeColumnWriter(streams.apply(name.text()))
                    .writeColumn(
                            type,
                            source instanceof NullableColumn nullable
                                    ? new NullableColumn(Columns.withDefaultsUnderNulls(nullable), nullable.nulls())
                                    : source);
            return;
        }
        Column column = source.flat();
        if (column instanceof NullableColumn nullable) {
            ByteWriter nulls = streams.apply(name.nulls());
            for (int row = 0; row < rows; row++) {
                nulls.writeBoolean(nullable.isNull(row));
            }
            write(((NullableType) type).inner(), name, Columns.withDefaultsUnderNulls(nullable));
        } else if (column instanceof ArrayColumn arrays) {
            ByteWriter lengths = streams.apply(name.arrayLengths());
            for (int row = 0; row < rows; row++) {
                lengths.writeLong((long) arrays.offsets()[row + 1] - arrays.offsets()[row]);
            }
            write(StreamTree.elementOf(type), name.elements(), arrays.elements().slice(0, arrays.offsets()[rows]));
        } else if (column instanceof TupleColumn tuples
                && type instanceof TupleType tuple
                && !tuple.elements().isEmpty()) {
            for (int i = 0; i < tuple.elements().size(); i++) {
                write(
                        tuple.elements().get(i),
                        name.element(tuple, i),
                        tuples.elements().get(i));
            }
        } else {
            new NativeColumnWriter(streams.apply(name.text())).writeColumn(type, column);
        }
    }
}
