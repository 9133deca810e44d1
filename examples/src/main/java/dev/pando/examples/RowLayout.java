package dev.pando.examples;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.column.WideColumn;
import dev.pando.layout.Granule;
import dev.pando.layout.GranuleSizes;
import dev.pando.layout.PartInput;
import dev.pando.layout.PartLayout;
import dev.pando.layout.PartOutput;
import dev.pando.layout.PartSchema;
import dev.pando.layout.StoredColumn;
import java.io.ByteArrayOutputStream;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Stores whole rows one after another, as a row store does: {@code SETTINGS part_layout = 'rows'}. A granule is one chunk, so
 * reading a column decodes them all, which {@code pando lab} shows the price of.
 */
public final class RowLayout implements PartLayout {
    private static final String STEM = "rows";

    /** For {@link java.util.ServiceLoader}. */
    public RowLayout() {}

    @Override
    public String name() {
        return "rows";
    }

    @Override
    public int version() {
        return 1;
    }

    @Override
    public Writer newWriter(PartSchema schema, PartOutput files) {
        PartOutput.Sink chunks = files.createChunks(STEM);
        return (granules, threads) -> {
            for (Granule granule : granules) {
                List<Column> columns = schema.columns().stream()
                        .map(column -> granule.column(column).flat())
                        .toList();
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                for (int row = 0; row < granule.rows(); row++) {
                    for (Column column : columns) {
                        write(column, row, bytes);
                    }
                }
                chunks.write(bytes.toByteArray());
            }
        };
    }

    @Override
    public Source open(List<StoredColumn> columns, GranuleSizes granules, PartInput files) {
        PartInput.Chunks chunks = files.openChunks(STEM, granules.count());
        return () -> new RowReader(columns, granules, chunks.newSource());
    }

    /** Keeps the last granule, since a scan asks for its columns one by one. */
    private static final class RowReader implements PartLayout.Reader {
        private final List<StoredColumn> columns;
        private final GranuleSizes granules;
        private final PartInput.ChunkSource chunks;
        private List<ColumnBuilder> decoded = List.of();
        private int decodedGranule = -1;

        RowReader(List<StoredColumn> columns, GranuleSizes granules, PartInput.ChunkSource chunks) {
            this.columns = columns;
            this.granules = granules;
            this.chunks = chunks;
        }

        @Override
        public Column read(StoredColumn column, int granule, int expectedEnd) {
            if (granule != decodedGranule) {
                ByteBuffer bytes = chunks.read(granule, expectedEnd);
                int rows = granules.rows(granule);
                decoded = columns.stream()
                        .map(each -> ColumnBuilder.of(each.type(), rows))
                        .toList();
                for (int row = 0; row < rows; row++) {
                    for (ColumnBuilder values : decoded) {
                        readValue(bytes, values);
                    }
                }
                decodedGranule = granule;
            }
            return decoded.get(columns.indexOf(column)).build();
        }
    }

    private static void write(Column column, int row, ByteArrayOutputStream out) {
        if (column instanceof LongColumn longs) {
            writeNumber(longs.values()[row], out);
        } else if (column instanceof DoubleColumn doubles) {
            writeNumber(Double.doubleToRawLongBits(doubles.values()[row]), out);
        } else if (column instanceof WideColumn wide) {
            writeNumber(wide.highs()[row], out);
            writeNumber(wide.lows()[row], out);
        } else if (column instanceof BytesColumn strings) {
            writeNumber(strings.length(row), out);
            out.write(strings.bytes(), strings.offsets()[row], strings.length(row));
        } else if (column instanceof NullableColumn nullable) {
            // What lies under a NULL varies, and equal values must give equal bytes.
            out.write(nullable.isNull(row) ? 0 : 1);
            if (!nullable.isNull(row)) {
                write(nullable.values(), row, out);
            }
        } else if (column instanceof ArrayColumn arrays) {
            writeNumber((long) arrays.offsets()[row + 1] - arrays.offsets()[row], out);
            for (int element = arrays.offsets()[row]; element < arrays.offsets()[row + 1]; element++) {
                write(arrays.elements(), element, out);
            }
        } else {
            for (Column element : ((TupleColumn) column).elements()) {
                write(element, row, out);
            }
        }
    }

    private static void readValue(ByteBuffer in, ColumnBuilder into) {
        if (into instanceof LongColumn.Builder longs) {
            longs.append(readNumber(in));
        } else if (into instanceof DoubleColumn.Builder doubles) {
            doubles.append(Double.longBitsToDouble(readNumber(in)));
        } else if (into instanceof WideColumn.Builder wide) {
            wide.append(readNumber(in), readNumber(in));
        } else if (into instanceof BytesColumn.Builder strings) {
            for (long left = readNumber(in); left > 0; left--) {
                strings.write(in.get());
            }
            strings.endValue();
        } else if (into instanceof NullableColumn.Builder nullable) {
            if (in.get() == 0) {
                nullable.appendNull();
            } else {
                readValue(in, nullable.values());
                nullable.endValue();
            }
        } else if (into instanceof ArrayColumn.Builder arrays) {
            for (long left = readNumber(in); left > 0; left--) {
                readValue(in, arrays.elements());
            }
            arrays.endValue();
        } else if (into instanceof TupleColumn.Builder tuples) {
            for (ColumnBuilder element : tuples.elements()) {
                readValue(in, element);
            }
            tuples.endValue();
        }
    }

    /** Seven bits a byte, the lowest first, so that small numbers are short. */
    private static void writeNumber(long number, ByteArrayOutputStream out) {
        long rest = number;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            out.write((int) rest | 0x80);
        }
        out.write((int) rest);
    }

    private static long readNumber(ByteBuffer in) {
        long number = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = in.get();
            number |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return number;
            }
        }
    }
}
