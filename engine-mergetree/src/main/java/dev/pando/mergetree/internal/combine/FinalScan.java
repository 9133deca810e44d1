package dev.pando.mergetree.internal.combine;

import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.storage.Scan;
import dev.pando.core.internal.storage.ScanRequest;
import dev.pando.core.type.Field;
import dev.pando.mergetree.internal.scan.ScanPlanner;
import dev.pando.mergetree.internal.schema.TableSchema;
import dev.pando.mergetree.internal.state.CommittedPart;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads parts as if they had been merged. Partitions that cannot share a key are read by different threads. */
public final class FinalScan implements Scan {
    private final TableSchema schema;
    private final ScanRequest request;
    private final List<Field> read;
    private final List<List<Scan>> shares;
    private final AtomicInteger nextShare = new AtomicInteger();

    /** Takes the planner of a request, which is asked for the columns that combining needs as well. */
    public FinalScan(
            TableSchema schema,
            ScanRequest request,
            List<CommittedPart> parts,
            Function<ScanRequest, ScanPlanner> planners) {
        this.schema = schema;
        this.request = request;
        Map<String, Field> needed = new LinkedHashMap<>();
        Stream.concat(request.neededColumns().stream(), new Combining(schema).decisiveColumns().stream())
                .forEach(column -> needed.putIfAbsent(column.name(), column));
        this.read = List.copyOf(needed.values());
        boolean isByPartition =
                request.context().get(CombineSettings.FINAL_WITHIN_PARTITIONS) || schema.keyDecidesPartition();
        // Of rows with one key in several partitions, the one that was inserted last must come last.
        List<CommittedPart> oldestFirst = parts.stream()
                .sorted(Comparator.comparingLong(part -> part.partName().maxBlock()))
                .toList();
        Map<String, List<Scan>> byShare = new TreeMap<>();
        planners.apply(request.withColumns(read))
                .planWholeKeys(oldestFirst, isByPartition)
                .forEach((part, scan) -> byShare.computeIfAbsent(
                                isByPartition ? part.partitionId() : "", share -> new ArrayList<>())
                        .add(scan));
        this.shares = List.copyOf(byShare.values());
    }

    @Override
    public List<Field> fields() {
        return request.columns();
    }

    @Override
    public int parallelism() {
        return Math.max(1, shares.size());
    }

    @Override
    public BlockStream newReader() {
        UnaryOperator<Block> filter = request.filter()
                .<UnaryOperator<Block>>map(condition -> request.compiler().filter(condition, read)::apply)
                .orElse(UnaryOperator.identity());
        return new RowStream(request.columns()) {
            private BlockStream share = BlockStream.of(read, List.of());

            @Override
            protected @Nullable Block step() {
                Block block = share.next();
                if (block != null) {
                    Block selected = filter.apply(block);
                    return new Block(
                            fields().stream()
                                    .map(column -> selected.column(read.indexOf(column)))
                                    .toList(),
                            selected.rowCount());
                }
                int index = nextShare.getAndUpdate(taken -> Math.min(taken + 1, shares.size()));
                if (index == shares.size()) {
                    return null;
                }
                List<BlockStream> parts =
                        shares.get(index).stream().map(Scan::newReader).toList();
                share = new Combining(schema).forFinal(new SortedMerge(read, parts, schema.sortingKey()));
                return Block.of();
            }
        };
    }

    @Override
    public void close() {}
}
