package dev.pando.mergetree.internal.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.definition.Algorithm;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.IndexDefinition;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.definition.TableKeys;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.execution.Workers;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.internal.jdk.JdkClock;
import dev.pando.core.internal.jdk.JdkDisk;
import dev.pando.core.internal.jdk.JdkScheduler;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.internal.storage.Insert;
import dev.pando.core.internal.storage.ScanRequest;
import dev.pando.core.internal.storage.TableEnvironment;
import dev.pando.core.table.TableName;
import dev.pando.core.type.Field;
import dev.pando.core.type.Types;
import dev.pando.mergetree.internal.codec.Codecs;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.MergeOptions;
import dev.pando.mergetree.internal.state.Mutation;
import dev.pando.mergetree.internal.state.PartName;
import dev.pando.mergetree.internal.state.Recipe;
import dev.pando.mergetree.internal.state.SchemaHistory;
import dev.pando.mergetree.internal.state.WrittenPart;
import dev.pando.query.internal.analyzer.SqlExpressionCompiler;
import dev.pando.query.internal.analyzer.TypeResolver;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The parts of one table on the real disk, with the bookkeeping that the table's state does in production. */
final class TableOfParts implements AutoCloseable {
    static final Instant START = Instant.parse("2025-01-01T00:00:00Z");

    private final JdkScheduler scheduler = new JdkScheduler("parts-test");
    private final ExpressionCompiler compiler = new SqlExpressionCompiler(ZoneOffset.UTC, START, scheduler);
    private final Path directory;
    final List<CommittedPart> parts = new ArrayList<>();
    SortedParts operations;
    SchemaHistory history;
    ZoneId sessionZone = ZoneOffset.UTC;
    private int blocks;

    TableOfParts(Path directory) {
        this.directory = directory;
        new JdkDisk().createDirectory(directory.resolve("parts"));
        reopen();
    }

    /** Returns a definition. Lists are separated by semicolons, and a column may end in {@code MATERIALIZED x}. */
    static TableDefinition definition(String columns, String partitionBy, String orderBy, String... settings) {
        List<ColumnDefinition> declared = new ArrayList<>();
        split(columns).forEach(text -> declared.add(column(declared.size(), text)));
        return TableDefinition.builder("MergeTree", ZoneOffset.UTC)
                .columns(declared)
                .keys(new TableKeys(split(partitionBy), split(orderBy), split(orderBy), Optional.empty()))
                .settings(settings(settings))
                .build();
    }

    static ColumnDefinition column(int id, String text) {
        String[] halves = text.split(" (DEFAULT|MATERIALIZED|ALIAS) ", 2);
        String[] words = halves[0].split(" ", 2);
        ColumnDefinition column = ColumnDefinition.plain(id, new Field(words[0], TypeResolver.resolve(words[1])));
        if (halves.length == 1) {
            return column;
        }
        String kind = text.substring(halves[0].length(), text.length() - halves[1].length())
                .trim();
        return column.withExpression(ColumnDefinition.Kind.valueOf(kind), Optional.of(halves[1]));
    }

    static Settings settings(String... assignments) {
        Map<String, String> values = new LinkedHashMap<>();
        for (String assignment : assignments) {
            int equals = assignment.indexOf('=');
            values.put(assignment.substring(0, equals), assignment.substring(equals + 1));
        }
        return new Settings(values);
    }

    static List<String> split(String list) {
        return list.isEmpty() ? List.of() : List.of(list.split("; "));
    }

    static void assertFails(ErrorCode code, Runnable action) {
        assertThatThrownBy(action::run)
                .isInstanceOfSatisfying(
                        PandoException.class,
                        e -> assertThat(e.code()).as(e.getMessage()).isEqualTo(code));
    }

    /** Forgets all that is cached, as a restart does. */
    void reopen() {
        reopen(new JdkDisk());
    }

    void reopen(Disk disk) {
        Seams seams = new Seams(new JdkClock(), scheduler, disk, null, Optional.empty());
        operations = new SortedParts(
                new TableEnvironment(() -> new TableName("test", "t"), directory, seams, compiler, null));
    }

    void create(TableDefinition definition) {
        parts.clear();
        reopen();
        operations.checkDefinition(definition);
        history = SchemaHistory.of(new SchemaHistory.Version(definition, START));
    }

    void create(String columns, String partitionBy, String orderBy, String... settings) {
        create(definition(columns, partitionBy, orderBy, settings));
    }

    /** Makes the next version, a day after the one before. */
    void alter(UnaryOperator<TableDefinition.Builder> change) {
        TableDefinition before = history.current();
        TableDefinition after =
                change.apply(before.toBuilder()).version(before.version() + 1).build();
        operations.checkAlter(before, after);
        history = history.with(new SchemaHistory.Version(after, START.plus(Duration.ofDays(after.version()))));
    }

    /** Declares the column called {@code name} anew: adds it if there is none, and drops it if {@code text} is empty. */
    void alterColumn(String name, String text) {
        List<ColumnDefinition> columns = new ArrayList<>(history.current().columns());
        int id = history.current()
                .column(name)
                .map(ColumnDefinition::id)
                .orElse(history.current().nextId());
        columns.removeIf(column -> column.id() == id);
        if (!text.isEmpty()) {
            columns.add(0, column(id, text));
        }
        alter(builder -> builder.columns(columns));
    }

    /** Adds an index, whose elements are separated by semicolons. */
    void addIndex(String name, String elements, String type, int granularity) {
        List<IndexDefinition> indexes = new ArrayList<>(history.current().indexes());
        indexes.add(
                new IndexDefinition(history.current().nextId(), name, split(elements), algorithm(type), granularity));
        alter(builder -> builder.indexes(indexes));
    }

    /** Sets the codecs of a column, which are separated by semicolons. */
    void setCodecs(String name, String codecs) {
        List<Algorithm> chain =
                split(codecs).stream().map(TableOfParts::algorithm).toList();
        alter(builder -> builder.columns(history.current().columns().stream()
                .map(column -> column.name().equals(name) ? Codecs.resolve(column.withCodecs(chain)) : column)
                .toList()));
    }

    private static Algorithm algorithm(String text) {
        List<String> words = List.of(text.split("\\(|, |\\)"));
        return new Algorithm(words.get(0), words.subList(1, words.size()));
    }

    List<WrittenPart> insert(Block rows, String... settings) {
        List<WrittenPart> written = operations.write(
                new Insert(history.current(), rows, 0, Optional.empty(), context(settings)), this::newTarget);
        blocks++;
        written.forEach(
                files -> parts.add(new CommittedPart(new PartName(files.partitionId(), blocks, blocks, 0, 0), files)));
        parts.sort(Comparator.comparing(CommittedPart::partName));
        return written;
    }

    /** Inserts rows whose stored columns are expressions of {@code n}, which counts from 0. */
    List<WrittenPart> insert(int count, String expressions, String... settings) {
        List<Field> counter = List.of(new Field("n", Types.UINT64));
        List<Field> fields = history.current().storedFields();
        List<Expression> values = IntStream.range(0, fields.size())
                .mapToObj(i -> compiler.cast(
                        compiler.compile(split(expressions).get(i), counter),
                        fields.get(i).type()))
                .toList();
        Block numbers =
                Block.of(new LongColumn(Types.UINT64, LongStream.range(0, count).toArray()));
        return insert(compiler.evaluator(values, counter).evaluate(numbers), settings);
    }

    Optional<WrittenPart> follow(Recipe recipe, int threads) {
        return operations.rewrite(recipe, history, newTarget(), workers(threads), () -> false);
    }

    /** Merges each partition into one part. */
    void merge() {
        Map<String, List<CommittedPart>> partitions = parts.stream()
                .collect(Collectors.groupingBy(CommittedPart::partitionId, TreeMap::new, Collectors.toList()));
        parts.clear();
        for (List<CommittedPart> sources : partitions.values()) {
            parts.add(new CommittedPart(
                    sources.get(0).partName(),
                    follow(new Recipe.Merge(sources, history.current().version(), MergeOptions.NONE), 2)
                            .orElseThrow()));
        }
    }

    Mutation mutation(Mutation.Command... commands) {
        Mutation mutation = new Mutation(List.of(commands), history.current().version(), START, Optional.empty(), "");
        operations.checkMutation(history.current(), mutation);
        return mutation;
    }

    void mutate(Mutation.Command... commands) {
        Mutation mutation = mutation(commands);
        List<CommittedPart> sources = List.copyOf(parts);
        parts.clear();
        for (CommittedPart source : sources) {
            follow(new Recipe.Mutate(source, mutation), 2)
                    .ifPresent(files -> parts.add(new CommittedPart(source.partName(), files)));
        }
    }

    ScanRequest request(String columns, String filter, Optional<ScanRequest.Sample> sample, String... settings) {
        List<Field> fields = new ArrayList<>(history.current().storedFields());
        fields.addAll(operations.virtualColumns(history.current()));
        ExpressionCompiler session = compiler.at(sessionZone, START);
        return new ScanRequest(
                split(columns).stream()
                        .map(name -> fields.get(Field.indexOf(fields, name)))
                        .toList(),
                filter.isEmpty() ? Optional.empty() : Optional.of(session.compile(filter, fields)),
                sample,
                Optional.empty(),
                session,
                context(settings));
    }

    Block read(ScanRequest request) {
        try (BlockStream stream = operations.scan(parts, history, request).sequential()) {
            return stream.readAll();
        }
    }

    Block read(String columns, String filter, String... settings) {
        return read(request(columns, filter, Optional.empty(), settings));
    }

    /** Returns each row as its values, separated by spaces. */
    List<String> select(String columns, String filter, String... settings) {
        Block block = read(columns, filter, settings);
        return IntStream.range(0, block.rowCount())
                .mapToObj(row -> block.row(row).stream().map(String::valueOf).collect(Collectors.joining(" ")))
                .toList();
    }

    Path directoryOf(WrittenPart part) {
        return directory.resolve("parts").resolve(part.id().toString());
    }

    List<String> filesOf(WrittenPart part) {
        return new JdkDisk().list(directoryOf(part));
    }

    Workers workers(int threads) {
        return new Workers(scheduler, threads);
    }

    PartOperations.Target newTarget() {
        Hash128 id = Hash128.random(scheduler);
        return new PartOperations.Target(id, directory.resolve("parts").resolve(id.toString()));
    }

    private QueryContext context(String... settings) {
        return new QueryContext(settings(settings), "test", sessionZone, START, scheduler);
    }

    @Override
    public void close() {
        scheduler.close();
    }
}
