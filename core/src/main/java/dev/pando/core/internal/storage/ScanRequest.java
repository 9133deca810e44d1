package dev.pando.core.internal.storage;

import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.type.Field;
import java.math.BigInteger;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * What a query wants of a relation.
 *
 * @param columns stored or virtual columns, possibly none, with the types that the query was analyzed under
 * @param filter a condition over stored and virtual columns, which need not be among {@code columns}
 * @param sample the slice of the sampling key's range to read
 * @param combined present for FINAL, which {@code filter} then comes after
 * @param compiler the one that {@code filter} was made with
 * @param explaining for EXPLAIN: told what each index keeps, while the scan is planned
 */
public record ScanRequest(
        List<Field> columns,
        Optional<Expression> filter,
        Optional<Sample> sample,
        Optional<Final> combined,
        ExpressionCompiler compiler,
        QueryContext context,
        Optional<Consumer<IndexStep>> explaining) {
    public ScanRequest {
        columns = List.copyOf(columns);
    }

    public ScanRequest(
            List<Field> columns,
            Optional<Expression> filter,
            Optional<Sample> sample,
            Optional<Final> combined,
            ExpressionCompiler compiler,
            QueryContext context) {
        this(columns, filter, sample, combined, compiler, context, Optional.empty());
    }

    /** Asks for every row. */
    public ScanRequest(List<Field> columns, ExpressionCompiler compiler, QueryContext context) {
        this(columns, Optional.empty(), Optional.empty(), Optional.empty(), compiler, context);
    }

    public ScanRequest withColumns(List<Field> newColumns) {
        return new ScanRequest(newColumns, filter, sample, combined, compiler, context, explaining);
    }

    public ScanRequest explainedTo(Consumer<IndexStep> steps) {
        return new ScanRequest(columns, filter, sample, combined, compiler, context, Optional.of(steps));
    }

    /** Returns {@code columns}, then the other columns that its conditions read. */
    public List<Field> neededColumns() {
        Set<Field> needed = new LinkedHashSet<>(columns);
        Stream.concat(filter.stream(), combined.flatMap(Final::prewhere).stream())
                .forEach(condition -> condition.inputs().forEach(input -> needed.add(input.field())));
        return List.copyOf(needed);
    }

    /** {@code SAMPLE size OFFSET offset}. A size above 1 is a number of rows. */
    public record Sample(Ratio size, Ratio offset) {}

    /** FINAL, and the PREWHERE that selects rows before they are combined. */
    public record Final(Optional<Expression> prewhere) {}

    /** An exact fraction. */
    public record Ratio(BigInteger numerator, BigInteger denominator) {}
}
