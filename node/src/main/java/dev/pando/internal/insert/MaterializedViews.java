package dev.pando.internal.insert;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.definition.ViewDefinition;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.setting.SettingCatalog;
import dev.pando.core.internal.storage.Relation;
import dev.pando.core.internal.storage.Scan;
import dev.pando.core.internal.storage.ScanRequest;
import dev.pando.core.internal.storage.Storage;
import dev.pando.core.type.Field;
import dev.pando.internal.catalog.NodeCatalog;
import dev.pando.internal.rowless.ForwardingView;
import dev.pando.internal.rowless.View;
import dev.pando.query.internal.QueryEngine;
import dev.pando.query.internal.analyzer.Catalog;
import dev.pando.query.internal.operator.MemoryScan;
import java.util.List;
import java.util.Optional;

/** Finds the materialized views of a table, and runs their queries over an inserted block. */
public record MaterializedViews(NodeCatalog catalog, Catalog relations, SettingCatalog settings) {
    /** Returns the views that an insert feeds, by name. It went to {@code named}, whose rows {@code table} holds. */
    List<Storage> fedBy(Storage named, Storage table) {
        catalog.requireViewsOpen(named.name());
        catalog.requireViewsOpen(table.name());
        return catalog.tables().stream()
                .filter(view -> view.definition()
                        .view()
                        .flatMap(ViewDefinition::source)
                        .filter(source -> source.equals(named.name()) || source.equals(table.name()))
                        .isPresent())
                .toList();
    }

    Storage holderOfRows(Storage table) {
        return ForwardingView.resolve(table, catalog::table);
    }

    /** Runs a view's query, in which its source stands for {@code rows}: the stored columns of {@code source}. */
    BlockStream run(Storage view, TableDefinition source, Block rows, QueryContext context) {
        ViewDefinition definition = view.definition().view().orElseThrow();
        return queriesOver(definition, source, List.of(rows))
                .select(View.parse(definition), context.withDatabase(definition.database()));
    }

    private QueryEngine queriesOver(ViewDefinition definition, TableDefinition source, List<Block> rows) {
        Relation block = new Relation() {
            @Override
            public TableDefinition definition() {
                return source;
            }

            @Override
            public Scan scan(ScanRequest request) {
                return MemoryScan.of(source.storedFields(), rows, request);
            }
        };
        Catalog overlay = name -> definition.source().equals(Optional.of(name)) ? block : relations.relation(name);
        return new QueryEngine(overlay, settings);
    }

    /** Fails if a view reads a column that {@code next} lacks, since every insert into the table would then fail. */
    public void checkStillReadable(Storage table, TableDefinition next, QueryContext context) {
        for (Storage view : fedBy(table, table)) {
            ViewDefinition definition = view.definition().view().orElseThrow();
            try {
                var unused = queriesOver(definition, next, List.of())
                        .describe(View.parse(definition), context.withDatabase(definition.database()));
            } catch (PandoException e) {
                throw new PandoException(
                        ErrorCode.ALTER_OF_COLUMN_IS_FORBIDDEN,
                        "The materialized view %s could not read the altered table: %s. Change or drop the view first"
                                .formatted(view.name(), e.reason()),
                        e);
            }
        }
    }

    /** Returns the results that a view stores: all but those that a {@code *} has gained, and its target has not. */
    List<String> storedResults(Storage view, List<Field> results) {
        TableDefinition target = holderOfRows(view).definition();
        return results.stream()
                .map(Field::name)
                .filter(name -> view.definition().column(name).isPresent()
                        || target.column(name).isPresent())
                .toList();
    }
}
