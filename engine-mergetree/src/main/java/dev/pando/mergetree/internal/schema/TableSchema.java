package dev.pando.mergetree.internal.schema;

import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.definition.Algorithm;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.definition.TableKeys;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.Field;
import dev.pando.layout.PartLayout;
import dev.pando.layout.PartSchema;
import dev.pando.layout.StoredColumn;
import dev.pando.mergetree.internal.layout.Layouts;
import dev.pando.mergetree.internal.skip.SkipIndex;
import dev.pando.mergetree.internal.state.MergeTreeSettings;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** One version of a table's definition, compiled. */
public final class TableSchema {
    /** Keeps the columns of a granule well within an array when the table sets no limit. */
    private static final long MOST_GRANULE_BYTES = 1 << 30;

    private final TableDefinition definition;
    private final ExpressionCompiler compiler;
    private final MergeMode mergeMode;
    private final Key partitionKey;
    private final Key sortingKey;
    private final Optional<Expression> samplingKey;
    private final List<StoredColumn> storedColumns;
    private final Map<Integer, Field> fieldsById = new HashMap<>();
    private final Layouts layouts;
    private final List<SkipIndex> skipIndexes;
    private final Map<Integer, List<Algorithm>> codecsById = new HashMap<>();

    TableSchema(TableDefinition definition, ExpressionCompiler nodeCompiler, Layouts layouts) {
        this.definition = definition;
        this.compiler = nodeCompiler.at(definition.zone(), Instant.EPOCH);
        this.mergeMode = MergeMode.of(definition, compiler);
        List<Field> fields = definition.storedFields();
        Function<String, Expression> compile = sql -> compiler.compile(sql, fields);
        TableKeys keys = definition.keys();
        this.partitionKey = new Key(keys.partition().stream().map(compile).toList(), definition, compiler);
        this.sortingKey = new Key(keys.sorting().stream().map(compile).toList(), definition, compiler);
        this.samplingKey = keys.sampling().map(compile);
        this.storedColumns = definition.storedColumns().stream()
                .map(column -> new StoredColumn(column.id(), column.type().plain()))
                .sorted(Comparator.comparingInt(StoredColumn::id))
                .toList();
        definition.storedColumns().forEach(column -> fieldsById.put(column.id(), column.field()));
        definition.storedColumns().forEach(column -> codecsById.put(column.id(), column.codecs()));
        this.skipIndexes = definition.indexes().stream()
                .map(index -> SkipIndex.compile(index, definition, compiler))
                .toList();
        this.layouts = layouts;
    }

    public TableDefinition definition() {
        return definition;
    }

    /** Returns the compiler of the keys, which is in the table's time zone. */
    public ExpressionCompiler compiler() {
        return compiler;
    }

    public MergeMode mergeMode() {
        return mergeMode;
    }

    public Key partitionKey() {
        return partitionKey;
    }

    public Key sortingKey() {
        return sortingKey;
    }

    /** Returns the first elements of the sorting key, which are the ones that the index holds. */
    public List<Expression> primaryKey() {
        return sortingKey.elements().subList(0, definition.keys().primary().size());
    }

    public Optional<Expression> samplingKey() {
        return samplingKey;
    }

    /** Returns the columns of a part that is written under this definition, in order of id. */
    public List<StoredColumn> storedColumns() {
        return storedColumns;
    }

    public Field field(StoredColumn column) {
        return requireNonNull(fieldsById.get(column.id()));
    }

    public List<SkipIndex> skipIndexes() {
        return skipIndexes;
    }

    /** Fails if the table has no index of this name. */
    public SkipIndex skipIndex(String name) {
        return skipIndexes.stream()
                .filter(index -> index.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new PandoException(
                        ErrorCode.BAD_ARGUMENTS, "The table has no index " + Quoting.identifier(name)));
    }

    /** Returns the layout of new parts. If the class path lacks it only writes fail, so that ALTER can choose another. */
    public PartLayout layout() {
        return layouts.forWriting(definition.settings().get(MergeTreeSettings.PART_LAYOUT));
    }

    /** Returns what a layout is told of a part in which it writes some columns. */
    public PartSchema forLayout(List<StoredColumn> written) {
        return new PartSchema() {
            @Override
            public List<StoredColumn> columns() {
                return written;
            }

            @Override
            public Field field(StoredColumn column) {
                return TableSchema.this.field(column);
            }

            @Override
            public List<CodecCall> codecs(StoredColumn column) {
                return requireNonNull(codecsById.get(column.id())).stream()
                        .map(codec -> new CodecCall(codec.name(), codec.arguments()))
                        .toList();
            }
        };
    }

    public int granuleRows() {
        return definition.settings().get(MergeTreeSettings.INDEX_GRANULARITY).intValue();
    }

    /** Returns the size at which a granule ends before it has all its rows. */
    public long granuleBytes() {
        long bytes = definition.settings().get(MergeTreeSettings.INDEX_GRANULARITY_BYTES);
        return bytes == 0 ? MOST_GRANULE_BYTES : Math.min(bytes, MOST_GRANULE_BYTES);
    }

    /** Returns whether the partition key or the sorting key reads a column. */
    public boolean isKeyColumn(String name) {
        return partitionKey.reads(name) || sortingKey.reads(name);
    }

    /** Returns whether rows of equal sorting key are certain to be in one partition. */
    public boolean keyDecidesPartition() {
        List<Expression> key = sortingKey.elements();
        return partitionKey.elements().stream()
                .allMatch(element -> key.contains(element) || key.containsAll(element.inputs()));
    }
}
