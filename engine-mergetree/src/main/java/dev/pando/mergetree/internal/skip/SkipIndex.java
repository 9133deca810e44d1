package dev.pando.mergetree.internal.skip;

import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.IndexDefinition;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.DataType;
import dev.pando.layout.PartLayout;
import dev.pando.layout.StoredColumn;
import dev.pando.mergetree.internal.layout.ChunkWriter;
import dev.pando.mergetree.internal.layout.Granules;
import java.util.List;

/** A skip index of one version of a table, checked and compiled. */
public final class SkipIndex {
    private final IndexDefinition definition;
    private final List<Expression> elements;
    private final List<DataType> types;
    private final IndexKind kind;
    private final List<StoredColumn> columns;
    private final ExpressionCompiler.Evaluator evaluator;
    private final String stem;

    private SkipIndex(IndexDefinition definition, TableDefinition table, ExpressionCompiler compiler) {
        this.definition = definition;
        this.elements = SkipIndexCheck.compileElements(definition, table, compiler);
        this.types = elements.stream().map(element -> element.type().plain()).toList();
        this.kind = IndexKinds.of(definition.type(), types);
        List<ColumnDefinition> inputs = elements.stream()
                .flatMap(element -> element.inputs().stream())
                .distinct()
                .map(input -> table.column(input.name()).orElseThrow())
                .toList();
        this.columns = inputs.stream()
                .map(column -> new StoredColumn(column.id(), column.type().plain()))
                .toList();
        this.evaluator = compiler.evaluator(
                elements, inputs.stream().map(ColumnDefinition::field).toList());
        this.stem = definition.id() + "_" + IndexFingerprint.of(definition, elements, table);
    }

    /** Fails, naming the index, unless the table can have it. The compiler is in the table's time zone. */
    public static SkipIndex compile(IndexDefinition definition, TableDefinition table, ExpressionCompiler compiler) {
        try {
            return new SkipIndex(definition, table, compiler);
        } catch (PandoException e) {
            throw e.withContext("Index " + Quoting.identifier(definition.name()));
        }
    }

    public String name() {
        return definition.name();
    }

    public IndexKind kind() {
        return kind;
    }

    /** Returns what is indexed, as expressions over stored columns. */
    public List<Expression> elements() {
        return elements;
    }

    /** Returns the plain type of each element. */
    public List<DataType> types() {
        return types;
    }

    /** Returns the columns that the elements read. */
    public List<StoredColumn> columns() {
        return columns;
    }

    /** Returns the start of the names of the index's files. It changes whenever their meaning does. */
    public String stem() {
        return stem;
    }

    /** Returns the number of the summary that covers a granule. */
    public int summaryOf(int granule) {
        return granule / definition.granularity();
    }

    /** Summarizes the whole of a part, which has the {@link #columns}. */
    public void build(PartLayout.Reader part, Granules granules, ChunkWriter summaries, Runnable checkpoint) {
        ByteWriter summary = new ByteWriter();
        for (int granule = 0; granule < granules.count(); ) {
            IndexKind.Summarizer summarizer = kind.newSummarizer(types);
            int end = granule + Math.min(definition.granularity(), granules.count() - granule);
            for (; granule < end; granule++) {
                checkpoint.run();
                summarizer.add(evaluate(part, granules, granule));
            }
            summary.truncate(0);
            summarizer.write(summary);
            summaries.add(summary);
        }
        summaries.finish(List.of());
    }

    private Block evaluate(PartLayout.Reader part, Granules granules, int granule) {
        Block inputs = new Block(
                columns.stream()
                        .map(column -> part.read(column, granule, granules.count()))
                        .toList(),
                granules.rows(granule));
        try {
            return evaluator.evaluate(inputs);
        } catch (PandoException e) {
            throw e.withContext("Index " + Quoting.identifier(name()));
        }
    }
}
