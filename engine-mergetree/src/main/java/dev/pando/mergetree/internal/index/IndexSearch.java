package dev.pando.mergetree.internal.index;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import java.util.ArrayList;
import java.util.List;

/** Finds the granules of one part that a condition on the primary key does not exclude, by halving undecided runs. */
final class IndexSearch {
    private final KeyCondition condition;
    private final List<Column> index;
    private final Span[] unlimited;
    private final List<GranuleRange> found = new ArrayList<>();

    private IndexSearch(KeyCondition condition, Block index) {
        this.condition = condition;
        this.index = index.columns();
        this.unlimited = this.index.stream()
                .map(column -> Span.between(null, null, false, column.type()))
                .toArray(Span[]::new);
    }

    static List<GranuleRange> search(KeyCondition condition, Block index) {
        IndexSearch search = new IndexSearch(condition, index);
        search.visit(0, index.rowCount() - 1);
        return search.found;
    }

    private void visit(int from, int to) {
        Verdict verdict = judge(from, to);
        if (verdict == Verdict.UNDECIDED && to - from > 1) {
            int middle = (from + to) >>> 1;
            visit(from, middle);
            visit(middle, to);
        } else if (verdict != Verdict.EXCLUDED) {
            int last = found.size() - 1;
            if (last >= 0 && found.get(last).to() == from) {
                found.set(last, new GranuleRange(found.get(last).from(), to));
            } else {
                found.add(new GranuleRange(from, to));
            }
        }
    }

    /**
     * Judges the keys from one row of the index to another, both included. They share a prefix. In the first element
     * that differs, a key lies strictly between the two, or equals one of them and is limited by it in the next element.
     */
    private Verdict judge(int first, int last) {
        Span[] spans = unlimited.clone();
        int element = 0;
        for (; element < spans.length && index.get(element).compare(first, index.get(element), last) == 0; element++) {
            spans[element] = Span.ofRows(index.get(element), first, first);
        }
        if (element == spans.length) {
            return condition.judge(spans);
        }
        Column column = index.get(element);
        boolean isLastElement = element == spans.length - 1;
        spans[element] = Span.between(Value.of(column, first), Value.of(column, last), isLastElement, column.type());
        Verdict verdict = condition.judge(spans);
        if (isLastElement) {
            return verdict;
        }
        return besideEdge(besideEdge(verdict, spans.clone(), element, first, true), spans, element, last, false);
    }

    /** Adds the keys that equal a row of the index up to {@code shared} and come after it, or before it. */
    private Verdict besideEdge(Verdict others, Span[] spans, int shared, int row, boolean after) {
        Verdict verdict = others;
        for (int element = shared + 1; element < spans.length && verdict != Verdict.UNDECIDED; element++) {
            spans[element - 1] = Span.ofRows(index.get(element - 1), row, row);
            Column column = index.get(element);
            Value edge = Value.of(column, row);
            spans[element] =
                    Span.between(after ? edge : null, after ? null : edge, element == spans.length - 1, column.type());
            verdict = verdict.beside(condition.judge(spans));
        }
        return verdict;
    }
}
