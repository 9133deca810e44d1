package dev.pando.mergetree.internal.schema;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.type.Field;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** The compiled elements of a partition, sorting or primary key. */
public final class Key {
    private final List<Expression> elements;
    private final List<Field> inputs;
    private final ExpressionCompiler.Evaluator evaluator;

    Key(List<Expression> elements, TableDefinition definition, ExpressionCompiler compiler) {
        this.elements = elements;
        this.inputs = elements.stream()
                .flatMap(element -> element.inputs().stream())
                .map(input -> definition.column(input.name()).orElseThrow())
                .distinct()
                .sorted(Comparator.comparingInt(ColumnDefinition::id))
                .map(ColumnDefinition::field)
                .toList();
        this.evaluator = compiler.evaluator(elements, inputs);
    }

    public List<Expression> elements() {
        return elements;
    }

    /** Returns the columns that the key reads, in order of id. */
    public List<Field> inputs() {
        return inputs;
    }

    /** Computes the key of {@code rows} rows, whose columns are asked for as they are needed. */
    public Block evaluate(Function<Field, Column> columns, int rows) {
        return evaluator.evaluate(new Block(inputs.stream().map(columns).toList(), rows));
    }

    /** Computes the key of a block whose columns are {@code fields}. */
    public Block evaluate(List<Field> fields, Block rows) {
        return evaluate(field -> rows.column(Field.indexOf(fields, field.name())), rows.rowCount());
    }

    boolean reads(String column) {
        return Field.indexOf(inputs, column) >= 0;
    }
}
