package dev.pando.internal.rowless;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.storage.Relation;
import dev.pando.core.internal.storage.Scan;
import dev.pando.core.internal.storage.ScanRequest;
import dev.pando.core.internal.storage.ShardedRelation;
import dev.pando.core.internal.storage.Storage;
import dev.pando.core.internal.storage.TableEnvironment;
import dev.pando.core.table.TableName;
import dev.pando.core.type.Field;
import java.util.List;
import java.util.function.Function;

/** A materialized view with a TO clause. Reads and inserts are meant for its target, and must be taken there. */
public final class ForwardingView extends RowlessTable {
    /** How many views may lead on to each other. */
    public static final int LONGEST_CHAIN = 32;

    ForwardingView(TableEnvironment environment, TableDefinition definition) {
        super(environment, definition);
    }

    /** Returns the table that holds the rows of {@code table}, which is itself unless it is such a view. */
    public static Storage resolve(Storage table, Function<TableName, Storage> catalog) {
        Storage current = table;
        for (int step = 0; current instanceof ForwardingView view; step++) {
            if (step == LONGEST_CHAIN) {
                throw new PandoException(
                        ErrorCode.TOO_DEEP_RECURSION, "The targets of %s lead in a circle".formatted(table.name()));
            }
            current = catalog.apply(
                    view.definition().view().orElseThrow().target().orElseThrow());
        }
        return current;
    }

    /** Returns what a query of this view reads: its own columns of the target, in their order. */
    public Relation over(Storage target) {
        if (target instanceof ShardedRelation) {
            return target;
        }
        TableDefinition whole = target.definition();
        List<ColumnDefinition> shown = definition().columns().stream()
                .flatMap(column -> whole.column(column.name()).stream())
                .toList();
        return new Relation() {
            @Override
            public TableDefinition definition() {
                return whole.toBuilder().columns(shown).build();
            }

            @Override
            public List<Field> virtualColumns() {
                return target.virtualColumns();
            }

            @Override
            public boolean supportsFinal() {
                return target.supportsFinal();
            }

            @Override
            public Scan scan(ScanRequest request) {
                return target.scan(request);
            }
        };
    }

    @Override
    public Scan scan(ScanRequest request) {
        throw new PandoException(ErrorCode.LOGICAL_ERROR, "A view is read through its target");
    }
}
