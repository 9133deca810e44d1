package dev.pando.mergetree.internal.scan;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.layout.PartLayout;
import dev.pando.layout.StoredColumn;
import dev.pando.mergetree.internal.schema.SchemaReplay;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads the stored and virtual columns of a {@link PartView} by name. */
public final class PartReader {
    private final PartView view;
    private final PartLayout.Reader stored;

    PartReader(PartView view) {
        this.view = view;
        this.stored = view.part().newReader();
    }

    PartView view() {
        return view;
    }

    /**
     * Returns a column's values in the granules from {@code from} up to, and without, {@code to}.
     *
     * @param expectedEnd the granule before which the caller expects to stop, so far as reading ahead pays
     */
    public Column read(String name, int from, int to, int expectedEnd) {
        return read(name, from, to, expectedEnd, false);
    }

    /** If the column {@code isLent}, it is valid only until it is next read in this way. */
    Column read(String name, int from, int to, int expectedEnd, boolean isLent) {
        int rows = Math.toIntExact(view.granules().rows(from, to));
        Optional<SchemaReplay.Derivation> derivation = view.replay().find(name);
        if (derivation.isEmpty()) {
            return VirtualColumns.read(name, view, from, to);
        }
        if (isLent && to - from == 1 && derivation.get().evaluator().isEmpty()) {
            return stored.borrow(derivation.get().inputs().get(0), from, expectedEnd);
        }
        List<Column> inputs = new ArrayList<>();
        for (StoredColumn input : derivation.get().inputs()) {
            List<Column> pieces = new ArrayList<>(to - from);
            for (int granule = from; granule < to; granule++) {
                pieces.add(stored.read(input, granule, expectedEnd));
            }
            inputs.add(Column.concatenate(pieces));
        }
        return derivation
                .get()
                .evaluator()
                .map(evaluator -> evaluator.evaluate(new Block(inputs, rows)).column(0))
                .orElseGet(() -> inputs.get(0));
    }

    /** Returns false if the layout can tell that no row of some granules is within a bound. */
    boolean mayMeet(ValueRanges.Bound bound, int from, int to) {
        Optional<SchemaReplay.Derivation> derivation = view.replay().find(bound.column());
        if (derivation.isEmpty()
                || derivation.get().evaluator().isPresent()
                || !derivation.get().inputs().get(0).type().equals(bound.type())) {
            return true;
        }
        for (int granule = from; granule < to; granule++) {
            if (stored.mayContain(derivation.get().inputs().get(0), granule, bound.range())) {
                return true;
            }
        }
        return false;
    }
}
