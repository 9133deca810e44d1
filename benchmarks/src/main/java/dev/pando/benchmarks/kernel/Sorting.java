package dev.pando.benchmarks.kernel;

import dev.pando.core.internal.sort.RowSorter;
import dev.pando.core.internal.sort.SortKey;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Finds the order of a block's rows, as an insert does. */
@OperationsPerInvocation(Kernel.BLOCK_ROWS)
public class Sorting extends Kernel {
    private final List<SortKey> counterAndTime = List.of(
            SortKey.ascending(SampleColumns.integers("skewed", BLOCK_ROWS)),
            SortKey.ascending(SampleColumns.integers("rising", BLOCK_ROWS)));
    private final List<SortKey> url = List.of(SortKey.ascending(SampleColumns.urls(BLOCK_ROWS, BLOCK_ROWS)));

    @Benchmark
    public int[] byCounterAndTime() {
        return RowSorter.sort(counterAndTime, BLOCK_ROWS);
    }

    @Benchmark
    public int[] byUrl() {
        return RowSorter.sort(url, BLOCK_ROWS);
    }
}
