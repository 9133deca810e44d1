package dev.pando.query.internal.analyzer;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.failure.Unsupported;
import dev.pando.core.internal.storage.Relation;
import dev.pando.core.internal.storage.ShardedRelation;
import dev.pando.query.internal.syntax.QualifiedName;
import dev.pando.query.internal.syntax.SelectNode;
import dev.pando.query.internal.syntax.TableReference;
import dev.pando.query.internal.syntax.TableReference.JoinKind;
import dev.pando.query.internal.syntax.TableReference.SingleTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The outline of a FROM clause: its first table, which is {@code system.one} if it has none, and its joins. */
record FromClause(SingleTable first, List<TableReference.Join> joins) {
    static FromClause of(SelectNode select) {
        List<TableReference.Join> joins = new ArrayList<>();
        TableReference from = select.from();
        while (from != null && !(from instanceof SingleTable)) {
            if (from instanceof TableReference.Join join) {
                joins.add(join);
                from = join.left();
            } else {
                from = ((TableReference.ArrayJoin) from).input();
            }
        }
        return new FromClause(
                from instanceof SingleTable table
                        ? table
                        : SingleTable.of(new TableReference.NamedTable(new QualifiedName("system", "one"))),
                joins);
    }

    /** Tells whether a GLOBAL join must know if a right row has a match yet, which no one shard can. */
    boolean needsAllLeftRows(QueryContext context) {
        boolean allAreGlobal = context.get(QuerySettings.DISTRIBUTED_PRODUCT_MODE) == QuerySettings.ProductMode.GLOBAL;
        return joins.stream()
                .filter(join -> join.global() || allAreGlobal)
                .anyMatch(join -> join.kind().keepsRight()
                        || (join.kind() == JoinKind.INNER
                                && Joins.strictness(join, context) == TableReference.Strictness.ANY));
    }

    /** Fails where PREWHERE could not be applied before the joins with the same result as after them. */
    void checkPrewhere(SelectNode select, Optional<Relation> relation) {
        if (select.prewhere() == null) {
            return;
        }
        if (relation.filter(table -> table instanceof ShardedRelation
                        || table.definition().engine().endsWith("MergeTree"))
                .isEmpty()) {
            throw new PandoException(ErrorCode.ILLEGAL_PREWHERE, "PREWHERE needs a MergeTree or Distributed table");
        }
        if (joins.stream().anyMatch(join -> join.kind().keepsRight())) {
            throw Unsupported.feature("PREWHERE with a RIGHT or FULL JOIN");
        }
    }
}
