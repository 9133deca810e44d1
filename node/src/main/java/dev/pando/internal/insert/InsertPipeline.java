package dev.pando.internal.insert;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.definition.NestedColumns;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.internal.seam.Scheduler;
import dev.pando.core.internal.setting.Setting;
import dev.pando.core.internal.storage.Insert;
import dev.pando.core.internal.storage.Storage;
import dev.pando.core.type.Field;
import dev.pando.distributed.internal.table.DistributedTable;
import dev.pando.internal.rowless.ForwardingView;
import dev.pando.mergetree.internal.table.MergeTreeTable;
import dev.pando.mergetree.internal.table.WriteSettings;
import dev.pando.query.internal.format.LoadedBlock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes the rows of one insert. Closing it before {@link #commit} leaves the table as it was. One thread uses it. */
public final class InsertPipeline implements AutoCloseable {
    static final Setting<Long> MAX_INSERT_BLOCK_SIZE = Setting.number("max_insert_block_size", 1_048_449, 1, 1 << 26);
    public static final List<Setting<?>> SETTINGS = List.of(MAX_INSERT_BLOCK_SIZE);

    private static final Logger LOG = LoggerFactory.getLogger(InsertPipeline.class);
    private static final long LEAST_BYTES_FOR_A_THREAD = 16 << 20;

    /** A block is written while the next is read only if this many such blocks fit the memory that is left. */
    private static final int BLOCKS_TO_FIT = 4;

    private final Storage table;
    private final TableDefinition definition;
    private final List<Field> given;
    private final QueryContext context;
    private final ExpressionCompiler compiler;
    private final int maxRows;
    private final long maxBytes;
    private final MaterializedViews views;
    private final List<Storage> fed;

    /** How many views the rows have come through. */
    private final int depth;

    private final List<LoadedBlock> gathered = new ArrayList<>();
    private final Deque<StagedBlock> staged = new ArrayDeque<>();
    private int gatheredRows;

    /** The block after those that are staged, if another thread is writing it. */
    private Scheduler.@Nullable Task<StagedBlock> staging;

    /** If this feeds a view from a delivery: that delivery, since its table may forget all else before it is sent again. */
    private Optional<Insert.Delivery> inherited = Optional.empty();

    private long gatheredBytes;

    /** Starts an insert of the named columns, or of all that INSERT may give if none is named. */
    public InsertPipeline(Storage table, List<String> columns, MaterializedViews views, QueryContext context) {
        this(table, columns, views, context, 0);
    }

    private InsertPipeline(
            Storage named, List<String> columns, MaterializedViews views, QueryContext context, int depth) {
        if (depth > ForwardingView.LONGEST_CHAIN) {
            throw new PandoException(
                    ErrorCode.TOO_DEEP_RECURSION,
                    "The materialized views of %s feed each other in a circle".formatted(named.name()));
        }
        this.table = views.holderOfRows(named);
        this.views = views;
        this.fed = views.fedBy(named, table);
        this.depth = depth;
        this.definition = table.definition();
        this.given = GivenColumns.resolve(
                table.name(),
                definition,
                columns.isEmpty() ? named.columns().stream().map(Field::name).toList() : columns);
        this.context = context;
        this.compiler = table.environment().compiler().at(context.zone(), context.now());
        this.maxRows = context.get(MAX_INSERT_BLOCK_SIZE).intValue();
        this.maxBytes = table.environment().host().insertBlockBytes();
    }

    /** Returns the columns that the rows must have. */
    public List<Field> columns() {
        return given;
    }

    /** Adds rows that have the types of {@link #columns}. */
    public void add(LoadedBlock block) {
        context.checkNotCancelled();
        int rows = block.rows().rowCount();
        for (int from = 0; from < rows; ) {
            int to = Math.min(rows, from + maxRows - gatheredRows);
            LoadedBlock piece = block.slice(from, to);
            gathered.add(piece);
            gatheredRows += to - from;
            gatheredBytes += piece.rows().flatByteSize();
            if (gatheredRows == maxRows || gatheredBytes >= maxBytes) {
                stageGathered(isWorthAThread());
            }
            from = to;
        }
    }

    /** Adds rows of other types, column by column in order, converted as CAST converts them. */
    public void addConverted(BlockStream rows) {
        addConverted(rows, IntStream.range(0, rows.fields().size()).boxed().toList());
    }

    private void addConverted(BlockStream rows, List<Integer> positions) {
        Conversion conversion =
                new Conversion(positions.stream().map(rows.fields()::get).toList(), given, compiler);
        for (Block block = rows.next(); block != null; block = rows.next()) {
            add(conversion.apply(new Block(positions.stream().map(block::column).toList(), block.rowCount())));
        }
    }

    /** Makes the rows part of the table, a block at a time. Each block is all there or all absent. */
    public void commit(InsertTally tally) {
        stageGathered(false);
        int blocks = staged.size();
        while (!staged.isEmpty()) {
            int committed = blocks - staged.size();
            try {
                staged.remove().commit(Optional.empty(), tally);
            } catch (PandoException e) {
                throw blocks == 1
                        ? e
                        : e.withContext("%d of the insert's %d blocks are committed, and the next failed"
                                .formatted(committed, blocks));
            }
        }
    }

    /** Commits one delivery of a Distributed table, which is one block whatever its size. */
    public void commitDelivery(
            List<Field> fields, Block rows, int blockIndex, Insert.Delivery delivery, Optional<Hash128> identity) {
        stage(
                        new ArrayList<>(List.of(new Conversion(fields, given, compiler).apply(rows))),
                        blockIndex,
                        Optional.of(delivery))
                .commit(identity, new InsertTally());
    }

    /** Returns whether blocks may be joined: nothing would remember one, or feed it to a view. */
    public boolean canJoinBlocks() {
        return fed.isEmpty() && table instanceof MergeTreeTable mergeTree && !mergeTree.remembersInserts(context);
    }

    @Override
    public void close() {
        try {
            awaitStaging();
        } catch (RuntimeException e) {
            LOG.debug("A block of an abandoned insert into {} failed", table.name(), e);
        }
        while (!staged.isEmpty()) {
            staged.remove().discard();
        }
    }

    private boolean isWorthAThread() {
        return context.workers().threads() > 1
                && gatheredBytes >= LEAST_BYTES_FOR_A_THREAD
                && gatheredBytes <= context.control().memory().available() / BLOCKS_TO_FIT;
    }

    /** In the background, one block's waits for the disk overlap with the reading of the next. */
    private void stageGathered(boolean inBackground) {
        awaitStaging();
        if (gatheredRows == 0) {
            return;
        }
        List<LoadedBlock> pieces = new ArrayList<>(gathered);
        gathered.clear();
        gatheredRows = 0;
        gatheredBytes = 0;
        int index = staged.size();
        Supplier<StagedBlock> work =
                () -> stage(pieces, index, inherited.map(sent -> branch(sent, Integer.toString(index))));
        if (inBackground) {
            staging = context.workers().scheduler().start("stage block", work);
        } else {
            staged.add(work.get());
        }
    }

    private void awaitStaging() {
        Scheduler.Task<StagedBlock> task = staging;
        staging = null;
        if (task != null) {
            staged.add(task.join());
        }
    }

    private StagedBlock stage(List<LoadedBlock> pieces, int blockIndex, Optional<Insert.Delivery> delivery) {
        LoadedBlock whole = BlockJoiner.join(pieces, given, context.workers());
        Block complete =
                new ColumnDefaults(definition, given, whole, compiler.at(definition.zone(), context.now())).complete();
        NestedColumns.checkLengths(definition.storedFields(), complete);
        Constraints.check(definition, complete, compiler.at(definition.zone(), context.now()));
        List<StagedBlock.Derived> derived = new ArrayList<>();
        StagedBlock block = new StagedBlock(
                table.stage(new Insert(
                        definition,
                        complete,
                        Insert.Given.all(definition, given, whole.rows(), whole.omitted()::get),
                        blockIndex,
                        delivery,
                        context)),
                new InsertTally.Size(complete.rowCount(), complete.flatByteSize(), depth > 0),
                origin(blockIndex, delivery),
                derived);
        try {
            fed.forEach(view -> feed(view, complete, delivery, derived));
        } catch (RuntimeException | Error e) {
            block.discard();
            throw e;
        }
        return block;
    }

    private void feed(Storage view, Block rows, Optional<Insert.Delivery> delivery, List<StagedBlock.Derived> derived) {
        // Equal results of different blocks are no repeats; whether the source block is one decides.
        QueryContext plain = context.withSettings(context.settings()
                .with(WriteSettings.INSERT_DEDUPLICATE, "0")
                .without(WriteSettings.INSERT_DEDUPLICATION_TOKEN));
        try (BlockStream results = views.run(view, definition, rows, context);
                InsertPipeline target = new InsertPipeline(
                        view, views.storedResults(view, results.fields()), views, plain, depth + 1)) {
            target.inherited = delivery.filter(sent -> !(target.table instanceof DistributedTable))
                    .map(sent -> branch(sent, view.name().toSql()));
            target.addConverted(
                    results,
                    target.given.stream()
                            .map(column -> Field.indexOf(results.fields(), column.name()))
                            .toList());
            target.stageGathered(false);
            for (int index = 0; !target.staged.isEmpty(); index++) {
                derived.add(new StagedBlock.Derived(view.name(), index, target.staged.remove()));
            }
        } catch (PandoException e) {
            throw e.code() == ErrorCode.TOO_DEEP_RECURSION
                    ? e
                    : e.withContext("In the materialized view " + view.name());
        }
    }

    /** Returns the same delivery in a queue of its own, so that each block which derives from it is taken once. */
    private static Insert.Delivery branch(Insert.Delivery delivery, String name) {
        return new Insert.Delivery(
                Hash128.ofEncoded(out -> {
                    delivery.queue().write(out);
                    out.writeString(name);
                }),
                delivery.sequence());
    }

    private Optional<Hash128> origin(int blockIndex, Optional<Insert.Delivery> delivery) {
        String token = context.get(WriteSettings.INSERT_DEDUPLICATION_TOKEN);
        if (!token.isEmpty() && WriteSettings.deduplicates(context)) {
            return Optional.of(Hash128.ofEncoded(out -> {
                out.writeString(token);
                out.writeVarLong(blockIndex);
            }));
        }
        return delivery.map(sent -> Hash128.ofEncoded(out -> {
            sent.queue().write(out);
            out.writeVarLong(sent.sequence());
        }));
    }
}
