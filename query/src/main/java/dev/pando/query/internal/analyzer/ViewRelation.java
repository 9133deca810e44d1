package dev.pando.query.internal.analyzer;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.storage.Relation;
import dev.pando.core.internal.storage.Scan;
import dev.pando.core.internal.storage.ScanRequest;
import dev.pando.query.internal.syntax.QueryNode;

/** A stored query. It is expanded as a subquery wherever it is read, and never scanned. */
public interface ViewRelation extends Relation {
    QueryNode query();

    /** Returns where the tables that the query names without a database are. */
    String database();

    @Override
    default Scan scan(ScanRequest request) {
        throw new PandoException(ErrorCode.LOGICAL_ERROR, "A view is read through a query, not scanned");
    }
}
