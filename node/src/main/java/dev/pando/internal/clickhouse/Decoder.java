package dev.pando.internal.clickhouse;

import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.type.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads the values of one column, or of one element of it, in order. */
interface Decoder {
    Column read(int rows) throws IOException;

    /** Reads values that are stored in runs of their own length. */
    interface Runs {
        Column next() throws IOException;
    }

    /** Returns a decoder that takes as many runs as a read needs, and keeps what is left of the last. */
    static Decoder ofRuns(DataType type, Runs runs) {
        return new Decoder() {
            private Column run = ColumnBuilder.of(type, 0).build();
            private int position;

            @Override
            public Column read(int rows) throws IOException {
                List<Column> pieces = new ArrayList<>();
                for (int missing = rows; missing > 0; ) {
                    if (position == run.size()) {
                        run = runs.next();
                        position = 0;
                    }
                    int count = Math.min(missing, run.size() - position);
                    pieces.add(run.slice(position, position + count));
                    position += count;
                    missing -= count;
                }
                return pieces.isEmpty() ? run.slice(0, 0) : Column.concatenate(pieces);
            }
        };
    }
}
