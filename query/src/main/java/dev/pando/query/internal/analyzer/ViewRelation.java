package dev.pando.query.internal.analyzer;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.storage.Relation;
import dev.pando.core.internal.storage.Scan;
import dev.pando.core.internal.storage.ScanRequest;
import dev.pando.query.internal.syntax.QueryNode;

/** A stored query. It is expanded as a subquery wherever it is read, and never scanned. */
public interface ViewRelation extends Relation {
    /** Returns the query. A table that it names without a database is looked for in the view's. */
    QueryNode query();

    @Override
    default Scan scan(ScanRequest request) {
        throw new PandoException(ErrorCode.LOGICAL_ERROR, "A view is read through a query, not scanned");
    }
}
