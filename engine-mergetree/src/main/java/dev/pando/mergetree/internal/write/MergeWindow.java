package dev.pando.mergetree.internal.write;

import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.type.Field;
import dev.pando.layout.Granule;
import dev.pando.layout.StoredColumn;
import dev.pando.mergetree.internal.scan.PartReader;
import dev.pando.mergetree.internal.scan.PartView;
import dev.pando.mergetree.internal.schema.TableSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * A stretch of a merge's result, as the runs of source rows that make it up. Each column is copied along the runs on
 * its own, so the memory in use is one granule of each source for each column that is being written.
 */
final class MergeWindow {
    private static final int MOST_RUNS = 1 << 20;
    private static final int MOST_GRANULES = 1 << 14;

    // A run is four numbers: the source, its granule, the first row in that granule, and the number of rows.
    private static final int SOURCE = 0;
    private static final int GRANULE = 1;
    private static final int FIRST_ROW = 2;
    private static final int LENGTH = 3;
    private static final int RUN_FIELDS = 4;

    private final TableSchema schema;
    private final List<PartView> sources;
    private final List<int[]> granules = new ArrayList<>();
    private final Map<Integer, Copier> copiers = new ConcurrentHashMap<>();
    private int[] openRuns = new int[RUN_FIELDS];
    private int openLength;
    private int runCount;

    MergeWindow(TableSchema schema, List<PartView> sources) {
        this.schema = schema;
        this.sources = sources;
    }

    /** Adds the next rows of a cursor to the granule that is open. */
    void addRun(MergeCursor cursor, int rows) {
        if (openLength == openRuns.length) {
            openRuns = Arrays.copyOf(openRuns, 2 * openLength);
        }
        openRuns[openLength + SOURCE] = cursor.source();
        openRuns[openLength + GRANULE] = cursor.granule();
        openRuns[openLength + FIRST_ROW] = cursor.row();
        openRuns[openLength + LENGTH] = rows;
        openLength += RUN_FIELDS;
        runCount++;
    }

    void endGranule() {
        granules.add(Arrays.copyOf(openRuns, openLength));
        openLength = 0;
    }

    boolean isFull() {
        return runCount >= MOST_RUNS || granules.size() >= MOST_GRANULES;
    }

    List<Granule> granules() {
        return IntStream.range(0, granules.size())
                .<Granule>mapToObj(index -> new Planned(granules.get(index), index == granules.size() - 1))
                .toList();
    }

    private final class Planned implements Granule {
        private final int[] runs;
        private final boolean isLast;
        private final int rows;

        Planned(int[] runs, boolean isLast) {
            this.runs = runs;
            this.isLast = isLast;
            this.rows = IntStream.range(0, runs.length / RUN_FIELDS)
                    .map(run -> runs[run * RUN_FIELDS + LENGTH])
                    .sum();
        }

        @Override
        public int rows() {
            return rows;
        }

        @Override
        public Column column(StoredColumn column) {
            Copier copier = copiers.get(column.id());
            if (copier == null) {
                copier = new Copier(schema.field(column));
                copiers.put(column.id(), copier);
            }
            if (isLast) {
                copiers.remove(column.id());
            }
            return copier.copy(runs, rows);
        }
    }

    /** Copies one column, and keeps the granule of each source that it read last. */
    private final class Copier {
        private final Field field;
        private final List<PartReader> readers =
                sources.stream().map(PartView::newReader).toList();
        private final Column[] decoded = new Column[sources.size()];
        private final int[] decodedGranules = new int[sources.size()];

        Copier(Field field) {
            this.field = field;
            Arrays.fill(decodedGranules, -1);
        }

        Column copy(int[] runs, int rows) {
            if (runs.length == RUN_FIELDS) {
                return sourceOf(runs, 0).slice(runs[FIRST_ROW], runs[FIRST_ROW] + rows);
            }
            ColumnBuilder values = ColumnBuilder.of(field.type(), rows);
            for (int run = 0; run < runs.length; run += RUN_FIELDS) {
                int first = runs[run + FIRST_ROW];
                if (runs[run + LENGTH] == 1) {
                    values.append(sourceOf(runs, run), first);
                } else {
                    values.appendRange(sourceOf(runs, run), first, first + runs[run + LENGTH]);
                }
            }
            return values.build();
        }

        private Column sourceOf(int[] runs, int run) {
            int source = runs[run + SOURCE];
            int granule = runs[run + GRANULE];
            if (decodedGranules[source] != granule) {
                decoded[source] = readers.get(source).read(field.name(), granule, granule + 1, granule + 1);
                decodedGranules[source] = granule;
            }
            return decoded[source];
        }
    }
}
