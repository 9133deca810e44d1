package dev.pando.internal.rowless;

import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.storage.Insert;
import dev.pando.core.internal.storage.Scan;
import dev.pando.core.internal.storage.ScanRequest;
import dev.pando.core.internal.storage.TableEnvironment;
import dev.pando.query.internal.operator.MemoryScan;
import java.util.List;
import java.util.Optional;

/** Takes rows for the sake of its materialized views, and keeps none. */
public final class NullTable extends RowlessTable {
    public static final String ENGINE = "Null";

    NullTable(TableEnvironment environment, TableDefinition definition) {
        super(environment, definition);
    }

    @Override
    public Insert.Staged stage(Insert insert) {
        checkOpen();
        return new Insert.Staged() {
            @Override
            public Insert.Outcome commit(Optional<Hash128> derivedIdentity) {
                return Insert.Outcome.UNTRACKED;
            }

            @Override
            public void discard() {}
        };
    }

    @Override
    public Scan scan(ScanRequest request) {
        checkOpen();
        return MemoryScan.of(request.neededColumns(), List.of(), request);
    }
}
