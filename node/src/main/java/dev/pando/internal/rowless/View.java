package dev.pando.internal.rowless;

import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.definition.ViewDefinition;
import dev.pando.core.internal.storage.TableEnvironment;
import dev.pando.query.internal.analyzer.ViewRelation;
import dev.pando.query.internal.parser.SqlParser;
import dev.pando.query.internal.syntax.QueryNode;

/** A stored query. */
public final class View extends RowlessTable implements ViewRelation {
    View(TableEnvironment environment, TableDefinition definition) {
        super(environment, definition);
    }

    /** Parses the query of any view. */
    public static QueryNode parse(ViewDefinition view) {
        return SqlParser.DEFAULT.withMaxBytes(Integer.MAX_VALUE / 2).query(view.query());
    }

    @Override
    public QueryNode query() {
        return parse(definition().view().orElseThrow());
    }

    @Override
    public String database() {
        return definition().view().orElseThrow().database();
    }
}
