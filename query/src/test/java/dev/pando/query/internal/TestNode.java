package dev.pando.query.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.execution.CoreSettings;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.seam.Scheduler;
import dev.pando.core.internal.setting.SettingCatalog;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.internal.storage.Relation;
import dev.pando.core.internal.storage.Scan;
import dev.pando.core.internal.storage.ScanRequest;
import dev.pando.core.internal.storage.ShardedRelation;
import dev.pando.core.table.TableName;
import dev.pando.core.type.Field;
import dev.pando.core.type.Types;
import dev.pando.query.internal.analyzer.Catalog;
import dev.pando.query.internal.analyzer.QuerySettings;
import dev.pando.query.internal.analyzer.SqlExpressionCompiler;
import dev.pando.query.internal.analyzer.ViewRelation;
import dev.pando.query.internal.operator.MemoryScan;
import dev.pando.query.internal.parser.SqlParser;
import dev.pando.query.internal.syntax.QueryNode;
import dev.pando.query.internal.syntax.SettingNode;
import dev.pando.query.internal.syntax.Statement;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A query engine over tables in memory. They are read in many small blocks, by several threads. */
final class TestNode implements Catalog {
    private static final SettingCatalog SETTINGS = new SettingCatalog(List.of(CoreSettings.ALL, QuerySettings.ALL));
    private static final int BLOCKS_PER_TABLE = 23;

    final QueryEngine engine = new QueryEngine(this, SETTINGS);
    final List<ScanRequest> requests = new CopyOnWriteArrayList<>();
    final AtomicInteger openScansAndReaders = new AtomicInteger();
    final AtomicInteger rowsSent = new AtomicInteger();
    private final Map<String, Relation> tables = new HashMap<>();
    private final Scheduler scheduler;

    TestNode(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    @Override
    public Relation relation(TableName name) {
        return Optional.ofNullable(tables.get(name.table()))
                .orElseThrow(() -> new PandoException(ErrorCode.UNKNOWN_TABLE, "No table " + name));
    }

    QueryContext context() {
        return new QueryContext(
                Settings.NONE.with(CoreSettings.MAX_THREADS, "3"), "test", ZoneOffset.UTC, Instant.EPOCH, scheduler);
    }

    static QueryNode parse(String sql) {
        return ((Statement.Select) SqlParser.DEFAULT.statement(sql).statement()).query();
    }

    BlockStream select(String sql, QueryContext base) {
        Settings settings = base.settings();
        for (SettingNode setting : SqlParser.DEFAULT.statement(sql).settings()) {
            settings = SETTINGS.apply(settings, setting.name(), Objects.requireNonNull(setting.valueText()));
        }
        return engine.answer(parse(sql), base.withSettings(settings));
    }

    List<String> rows(String sql) {
        return rows(sql, context());
    }

    /** Returns the rows as tab-separated text, after the names if the statement has any FORMAT. */
    List<String> rows(String sql, QueryContext context) {
        try (BlockStream result = select(sql, context)) {
            List<Field> fields = IntStream.range(0, result.fields().size())
                    .mapToObj(i -> new Field("c" + i, result.fields().get(i).type()))
                    .toList();
            SqlExpressionCompiler compiler = engine.compiler(context);
            List<Expression> texts = fields.stream()
                    .map(field -> compiler.call("toString", List.of(Expression.Input.of(field))))
                    .toList();
            Block text = compiler.evaluator(texts, fields).evaluate(result.readAll());
            List<String> lines = new ArrayList<>();
            if (SqlParser.DEFAULT.statement(sql).format() != null) {
                lines.add(result.fields().stream().map(Field::name).collect(Collectors.joining("\t")));
            }
            for (int row = 0; row < text.rowCount(); row++) {
                lines.add(text.row(row).stream()
                        .map(value -> Objects.toString(value, "\\N"))
                        .collect(Collectors.joining("\t")));
            }
            return lines;
        }
    }

    /** Creates a table with the result of a query, and with the given ALIAS columns. */
    void createTable(String name, String sql, ColumnDefinition... aliases) {
        try (BlockStream result = select(sql, context())) {
            createTable(name, result.fields(), result.readAll(), aliases);
        }
    }

    private void createTable(String name, List<Field> fields, Block rows, ColumnDefinition... aliases) {
        int size = rows.rowCount() / BLOCKS_PER_TABLE + 1;
        List<Block> blocks = IntStream.iterate(0, from -> from < rows.rowCount(), from -> from + size)
                .mapToObj(from -> rows.slice(from, Math.min(rows.rowCount(), from + size)))
                .toList();
        TableDefinition definition = TableDefinition.builder("MergeTree", ZoneOffset.UTC)
                .columns(Stream.concat(ColumnDefinition.plain(fields).stream(), Stream.of(aliases))
                        .toList())
                .build();
        tables.put(name, new Relation() {
            @Override
            public TableDefinition definition() {
                return definition;
            }

            @Override
            public Scan scan(ScanRequest request) {
                requests.add(request);
                return counted(MemoryScan.of(fields, blocks, request));
            }
        });
    }

    void createView(String name, String sql) {
        tables.put(name, new ViewRelation() {
            @Override
            public String database() {
                return "test";
            }

            @Override
            public QueryNode query() {
                return parse(sql);
            }

            @Override
            public TableDefinition definition() {
                return TableDefinition.builder("View", ZoneOffset.UTC).build();
            }
        });
    }

    /** Deals a table's rows out to the shards as {@code name_local}, and puts a sharded table in its place. */
    void shard(String name, List<TestNode> shards) {
        try (BlockStream result = select("SELECT * FROM " + name, context())) {
            Block rows = result.readAll();
            for (int shard = 0; shard < shards.size(); shard++) {
                int[] own = IntStream.iterate(shard, row -> row < rows.rowCount(), row -> row + shards.size())
                        .toArray();
                shards.get(shard).createTable(name + "_local", result.fields(), rows.take(own, own.length));
            }
        }
        createSharded(name, relation(new TableName("test", name)).definition(), name + "_local", shards);
    }

    void createSharded(String name, TableDefinition definition, String shardTable, List<TestNode> shards) {
        tables.put(name, new ShardedRelation() {
            @Override
            public TableName shardTable() {
                return new TableName("test", shardTable);
            }

            @Override
            public TableDefinition definition() {
                return definition;
            }

            @Override
            public List<Field> virtualColumns() {
                return List.of(new Field("_shard_num", Types.UINT32));
            }

            @Override
            public Scan scatter(Scatter request) {
                List<Field> fields = request.fields();
                QueryContext context = request.context();
                List<Block> blocks = new ArrayList<>();
                for (TestNode shard : shards) {
                    Settings settings =
                            context.settings().with(CoreSettings.SHARD_NUMBER, String.valueOf(blocks.size() + 1));
                    try (BlockStream part =
                            shard.engine.runOnShard(request.shardQuery(), context.withSettings(settings))) {
                        assertThat(part.fields()).isEqualTo(fields);
                        Block rows = part.readAll();
                        shard.rowsSent.addAndGet(rows.rowCount());
                        blocks.add(rows);
                    }
                }
                return counted(
                        MemoryScan.of(fields, blocks, new ScanRequest(fields, engine.compiler(context), context)));
            }

            @Override
            public Scan scan(ScanRequest request) {
                throw new AssertionError("A sharded table must not be scanned");
            }
        });
    }

    private Scan counted(Scan scan) {
        openScansAndReaders.incrementAndGet();
        return new Scan() {
            @Override
            public List<Field> fields() {
                return scan.fields();
            }

            @Override
            public int parallelism() {
                return BLOCKS_PER_TABLE;
            }

            @Override
            public BlockStream newReader() {
                openScansAndReaders.incrementAndGet();
                return scan.onClose(openScansAndReaders::decrementAndGet, failure -> failure)
                        .sequential();
            }

            @Override
            public void close() {
                openScansAndReaders.decrementAndGet();
            }
        };
    }
}
