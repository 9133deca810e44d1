package dev.pando.core.internal.storage;

import dev.pando.core.column.Column;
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
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a query wants of a relation.
 *
 * @param columns stored or virtual columns, possibly none, with the types that the query was analyzed under
 * @param filter a condition over stored and virtual columns, which need not be among {@code columns}
 * @param sample the slice of the sampling key's range to read
 * @param combined present for FINAL, which {@code filter} then comes after
 * @param compiler the one that {@code filter} was made with
 * @param demand what a scan may make use of, and may ignore
 * @param explaining for EXPLAIN: told what each index keeps, while the scan is planned
 */
public record ScanRequest(
        List<Field> columns,
        Optional<Expression> filter,
        Optional<Sample> sample,
        Optional<Final> combined,
        ExpressionCompiler compiler,
        QueryContext context,
        Demand demand,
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
        this(columns, filter, sample, combined, compiler, context, Demand.ALL, Optional.empty());
    }

    /** Asks for every row. */
    public ScanRequest(List<Field> columns, ExpressionCompiler compiler, QueryContext context) {
        this(columns, Optional.empty(), Optional.empty(), Optional.empty(), compiler, context);
    }

    /** For a scan whose rows are not yet the result, so that the demand does not hold for them. */
    public ScanRequest withColumns(List<Field> newColumns) {
        return new ScanRequest(newColumns, filter, sample, combined, compiler, context, Demand.ALL, explaining);
    }

    public ScanRequest withDemand(Demand newDemand) {
        return new ScanRequest(columns, filter, sample, combined, compiler, context, newDemand, explaining);
    }

    public ScanRequest explainedTo(Consumer<IndexStep> steps) {
        return new ScanRequest(columns, filter, sample, combined, compiler, context, demand, Optional.of(steps));
    }

    /** Returns {@code columns}, then the other columns that its conditions read. */
    public List<Field> neededColumns() {
        Set<Field> needed = new LinkedHashSet<>(columns);
        Stream.concat(filter.stream(), combined.flatMap(Final::prewhere).stream())
                .forEach(condition -> condition.inputs().forEach(input -> needed.add(input.field())));
        return List.copyOf(needed);
    }

    /**
     * How much the query needs of the rows.
     *
     * @param isPassing whether it is done with a reader's block, to the last byte, when it asks for the next
     * @param thinning finds rows that the query does not need
     */
    public record Demand(boolean isPassing, Optional<Thinning> thinning) {
        public static final Demand ALL = new Demand(false, Optional.empty());
        public static final Demand PASSING = new Demand(true, Optional.empty());

        /** Returns the demand on the input, given which of its columns the thinned one is, if any. */
        public Demand through(Function<Field, Optional<Field>> source) {
            return new Demand(
                    isPassing,
                    thinning.flatMap(
                            known -> source.apply(known.column).map(column -> new Thinning(column, known.test))));
        }
    }

    /** One of the requested columns, and a test of its values that gets stricter while the scan runs. */
    public record Thinning(Field column, Narrowing test) {}

    /** A test that any thread may apply. */
    public interface Narrowing {
        /** Returns false while every value passes. */
        boolean isReady();

        /** Writes the rows that pass in ascending order, and returns their number. */
        int select(Column values, int[] selected);
    }

    /** {@code SAMPLE size OFFSET offset}. A size above 1 is a number of rows. */
    public record Sample(Ratio size, Ratio offset) {}

    /** FINAL, and the PREWHERE that selects rows before they are combined. */
    public record Final(Optional<Expression> prewhere) {}

    /** An exact fraction. */
    public record Ratio(BigInteger numerator, BigInteger denominator) {}
}
