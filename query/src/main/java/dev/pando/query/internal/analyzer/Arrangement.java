package dev.pando.query.internal.analyzer;

import dev.pando.query.internal.plan.Expressions;
import dev.pando.query.internal.plan.Plan;
import java.util.List;
import java.util.Optional;

/**
 * The last steps of a SELECT, over columns that are already computed: DISTINCT, ORDER BY, LIMIT BY, WITH FILL and LIMIT.
 *
 * @param distinct the columns of DISTINCT, or none
 * @param limitBy the columns of LIMIT BY, or none
 */
record Arrangement(
        List<String> distinct,
        List<Plan.Order> order,
        Optional<Filling> filling,
        List<String> limitBy,
        Range perKey,
        Range overall,
        boolean withTies) {
    /** A range of rows. */
    record Range(long offset, long count) {
        static final Range ALL = new Range(0, Plan.NO_LIMIT);

        long end() {
            return Counts.sum(offset, count);
        }

        Range fromStart() {
            return new Range(0, end());
        }
    }

    Plan apply(Plan rows) {
        Plan plan = distinct.isEmpty() ? rows : distinct(rows);
        if (!order.isEmpty()) {
            plan = new Plan.Sort(plan, order, limitBy.isEmpty() && !withTies ? overall.end() : Plan.NO_LIMIT);
        }
        if (!limitBy.isEmpty()) {
            plan = new Plan.LimitBy(plan, limitBy, perKey.offset(), perKey.count());
        }
        if (filling.isPresent()) {
            plan = filling.get().apply(plan, order);
        }
        return overall.equals(Range.ALL)
                ? plan
                : new Plan.Limit(
                        plan,
                        overall.offset(),
                        overall.count(),
                        withTies ? order.stream().map(Plan.Order::column).toList() : List.of());
    }

    /** Before a sort all rows are read and their order is free, so grouping can find them on all threads. */
    private Plan distinct(Plan rows) {
        return !order.isEmpty() && distinct.containsAll(Expressions.names(rows.fields()))
                ? new Plan.Aggregate(
                        rows,
                        rows.fields().stream().map(Plan.Computed::of).toList(),
                        List.of(),
                        Plan.Aggregate.Step.ROWS_TO_RESULTS)
                : Plan.LimitBy.distinct(rows, distinct);
    }

    /** Returns the steps that a shard can take without dropping a row that the whole result has. */
    Arrangement ofShard() {
        // Rows that LIMIT BY skips on the initiator would count towards a shard's LIMIT.
        Range shardRange = perKey.offset() == 0 ? overall.fromStart() : Range.ALL;
        boolean dropsRows = !limitBy.isEmpty() || !shardRange.equals(Range.ALL);
        return new Arrangement(
                distinct,
                dropsRows ? order : List.of(),
                Optional.empty(),
                limitBy,
                perKey.fromStart(),
                shardRange,
                withTies);
    }
}
