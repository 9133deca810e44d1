package dev.pando.query.internal.group;

import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.LongColumn;
import dev.pando.core.type.DataType;
import java.util.ArrayList;
import java.util.List;

/** One column of {@link PartitionedRows}: for each chunk, a run of values for each partition. */
interface ColumnRuns {
    /** Copies the values of the next chunk. */
    void add(Column values, Partitioning partitioning);

    Gatherer newGatherer();

    /** Returns the memory held apart from pages. */
    default long ownBytes() {
        return 0;
    }

    /** Joins runs on one thread, always in the same memory, which therefore stays in the cache. */
    interface Gatherer {
        /** Starts a column of this many rows, over the last one. */
        void start(int rows);

        /** Appends a partition's run, which has the chunk's rows from {@code from} up to, and without, {@code to}. */
        void append(int chunk, int partition, int from, int to);

        Column build();
    }

    static ColumnRuns of(DataType type, Pages<long[]> longs, Pages<byte[]> bytes) {
        return switch (type.representation()) {
            case LONG -> new OfLongs(type, longs);
            case BYTES -> new StringRuns(type, longs, bytes);
            default -> new OfAnyType(type);
        };
    }

    final class OfLongs implements ColumnRuns {
        private final DataType type;
        private final Pages<long[]> pages;
        private final List<Pages.Stretch<long[]>> chunks = new ArrayList<>();

        private OfLongs(DataType type, Pages<long[]> pages) {
            this.type = type;
            this.pages = pages;
        }

        @Override
        public void add(Column values, Partitioning partitioning) {
            Pages.Stretch<long[]> chunk = pages.allocate(values.size());
            reorder(
                    ((LongColumn) values.flat()).values(),
                    partitioning.order(),
                    values.size(),
                    chunk.array(),
                    chunk.start());
            chunks.add(chunk);
        }

        private static void reorder(long[] values, int[] order, int rows, long[] target, int start) {
            for (int i = 0; i < rows; i++) {
                target[start + i] = values[order[i]];
            }
        }

        @Override
        public Gatherer newGatherer() {
            return new Gatherer() {
                private long[] values = new long[0];
                private int size;

                @Override
                public void start(int rows) {
                    values = values.length < rows ? new long[2 * rows] : values;
                    size = 0;
                }

                @Override
                public void append(int chunk, int partition, int from, int to) {
                    System.arraycopy(
                            chunks.get(chunk).array(), chunks.get(chunk).start() + from, values, size, to - from);
                    size += to - from;
                }

                @Override
                public Column build() {
                    return new LongColumn(type, values, size);
                }
            };
        }
    }

    final class OfAnyType implements ColumnRuns {
        private final DataType type;
        private final List<Column> chunks = new ArrayList<>();
        private long byteSize;

        private OfAnyType(DataType type) {
            this.type = type;
        }

        @Override
        public void add(Column values, Partitioning partitioning) {
            Column chunk = values.take(partitioning.order(), values.size()).flat();
            chunks.add(chunk);
            byteSize += chunk.byteSize();
        }

        @Override
        public long ownBytes() {
            return byteSize;
        }

        @Override
        public Gatherer newGatherer() {
            ColumnBuilder values = ColumnBuilder.of(type, 0);
            return new Gatherer() {
                @Override
                public void start(int rows) {
                    values.truncate(0);
                }

                @Override
                public void append(int chunk, int partition, int from, int to) {
                    values.appendRange(chunks.get(chunk), from, to);
                }

                @Override
                public Column build() {
                    return values.build();
                }
            };
        }
    }
}
