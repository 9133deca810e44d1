package dev.pando.internal.node;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.storage.Insert;
import dev.pando.core.internal.storage.Storage;
import dev.pando.core.table.TableName;
import dev.pando.core.type.Field;
import dev.pando.distributed.internal.wire.DeliveryHost;
import dev.pando.distributed.internal.wire.InsertHeader;
import dev.pando.internal.insert.InsertPipeline;
import dev.pando.internal.statement.Services;
import dev.pando.mergetree.internal.data.DataSettings;
import dev.pando.mergetree.internal.state.SchemaHistory;
import dev.pando.mergetree.internal.table.MergeTreeTable;
import dev.pando.replicated.internal.table.ReplicatedTable;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Writes what Distributed tables deliver into this node's tables. */
record DeliveryReceiver(Services services) implements DeliveryHost {

    @Override
    public void insert(InsertHeader header, Block rows, Insert.Delivery delivery, Optional<Hash128> identity) {
        TableName name = header.table();
        Storage table = services.catalog().table(name);
        // Names and columns come from one snapshot. A later RENAME then fails the delivery, which is sent again.
        Optional<SchemaHistory> schemas =
                table instanceof MergeTreeTable stored ? Optional.of(stored.schemas()) : Optional.empty();
        List<Field> fields =
                schemas.map(history -> followRenames(header, history)).orElseGet(header::fields);
        List<Field> columns =
                schemas.map(SchemaHistory::current).orElseGet(table::definition).ordinaryFields();
        List<Integer> kept = IntStream.range(0, fields.size())
                .filter(i -> Field.indexOf(columns, fields.get(i).name()) >= 0)
                .boxed()
                .toList();
        if (kept.isEmpty()) {
            throw new PandoException(
                    ErrorCode.TYPE_MISMATCH, "Table %s has none of the columns %s".formatted(name, fields));
        }
        List<Field> keptFields = kept.stream().map(fields::get).toList();

        try (InsertPipeline pipeline =
                services.newInsert(table, keptFields.stream().map(Field::name).toList(), contextOf(header))) {
            pipeline.commitDelivery(
                    keptFields,
                    new Block(kept.stream().map(rows::column).toList(), rows.rowCount()),
                    header.blockIndex(),
                    delivery,
                    identity);
        }
    }

    @Override
    public Optional<Hash128> sharedLog(TableName name) {
        return services.catalog().table(name) instanceof ReplicatedTable replica
                ? Optional.of(replica.incarnation())
                : Optional.empty();
    }

    @Override
    public boolean canJoin(InsertHeader header) {
        try (InsertPipeline pipeline =
                services.newInsert(services.catalog().table(header.table()), List.of(), contextOf(header))) {
            return pipeline.canJoinBlocks();
        }
    }

    /** The rows are acknowledged, so a limit that only guards against a careless insert must not hold them up. */
    private QueryContext contextOf(InsertHeader header) {
        return services.newContext(
                header.settings().with(DataSettings.MAX_PARTITIONS_PER_INSERT_BLOCK, "0"),
                header.table().database());
    }

    /** Rows may have waited since before a RENAME COLUMN, and their values must not pass for those of a dropped column. */
    private static List<Field> followRenames(InsertHeader header, SchemaHistory schemas) {
        List<Field> fields = header.fields().stream()
                .map(field -> new Field(schemas.presentName(field.name()).orElse(field.name()), field.type()))
                .toList();
        if (fields.stream().map(Field::name).distinct().count() < fields.size()) {
            throw new PandoException(
                    ErrorCode.TYPE_MISMATCH,
                    "The rows have %s, which for table %s is one column under two names, since it was renamed"
                            .formatted(header.fields(), header.table()));
        }
        return fields;
    }
}
