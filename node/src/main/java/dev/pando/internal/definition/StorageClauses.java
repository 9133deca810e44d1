package dev.pando.internal.definition;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.definition.TableKeys;
import dev.pando.core.internal.failure.Unsupported;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.table.TableName;
import dev.pando.distributed.internal.table.DistributedTarget;
import dev.pando.internal.catalog.Placement;
import dev.pando.internal.rowless.MemoryTable;
import dev.pando.internal.rowless.NullTable;
import dev.pando.query.internal.parser.SqlParser;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.ExpressionNode.FunctionCall;
import dev.pando.query.internal.syntax.LiteralNode;
import dev.pando.query.internal.syntax.NamedCall;
import dev.pando.query.internal.syntax.SettingNode;
import dev.pando.query.internal.syntax.SqlPrinter;
import dev.pando.query.internal.syntax.StorageClause;
import dev.pando.query.internal.syntax.TableElements;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and writes what follows a table's columns: its engine, keys and settings. */
final class StorageClauses {
    private static final String MERGE_TREE = "MergeTree";
    private static final String REPLICATED = "Replicated";
    private static final String DISTRIBUTED = "Distributed";
    private static final String MERGE_TREE_FAMILY =
            "(Replicated)?(Replacing|Summing|Aggregating|Collapsing|VersionedCollapsing|Graphite|Coalescing)?MergeTree";
    private static final String OTHER_ENGINES =
            "Log|TinyLog|StripeLog|Buffer|Merge|Set|Join|File|URL|Kafka|S3|Dictionary";

    private StorageClauses() {}

    static NamedCall engineOf(StorageClause storage) {
        NamedCall engine = storage.engine() == null ? new NamedCall(MERGE_TREE, List.of()) : storage.engine();
        Unsupported.refuseIf(engine.name().matches(OTHER_ENGINES), "The " + engine.name() + " engine");
        if (!engine.name().matches(MERGE_TREE_FAMILY) && !engine.name().equals(DISTRIBUTED) && !hasNoFiles(engine)) {
            throw new PandoException(
                    ErrorCode.UNKNOWN_STORAGE,
                    "Unknown table engine %s. Pando has the MergeTree family, its Replicated variants, Distributed, Memory and Null"
                            .formatted(engine.name()));
        }
        return engine;
    }

    /** Fails for the clauses that mean nothing to an engine without parts. */
    static void refuseUnusedClauses(NamedCall engine, StorageClause storage, TableElements elements) {
        if (isMergeTree(engine)) {
            return;
        }
        if (Stream.of(storage.partitionBy(), storage.primaryKey(), storage.orderBy(), storage.sampleBy())
                .anyMatch(Objects::nonNull)) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    engine.name() + " takes no PARTITION BY, PRIMARY KEY, ORDER BY or SAMPLE BY");
        }
        if (!storage.ttl().isEmpty()
                || !elements.indexes().isEmpty()
                || elements.columns().stream().anyMatch(column -> column.ttl() != null)) {
            throw new PandoException(ErrorCode.BAD_ARGUMENTS, engine.name() + " takes no INDEX or TTL");
        }
        Unsupported.refuseIf(
                !storage.settings().isEmpty() && !engine.name().equals(DISTRIBUTED),
                "SETTINGS of a " + engine.name() + " table");
    }

    static boolean isMergeTree(NamedCall engine) {
        return engine.name().endsWith(MERGE_TREE);
    }

    /** Returns the arguments that all replicas share: those that {@link #placement} does not take. */
    static List<String> sharedArguments(NamedCall engine) {
        return isMergeTree(engine)
                ? engine.arguments().stream()
                        .skip(namesReplica(engine) ? 2 : 0)
                        .map(SqlPrinter::print)
                        .toList()
                : List.of();
    }

    static Placement placement(
            NamedCall engine, TableName table, Macros macros, ConstantValues constants, String database) {
        List<ExpressionNode> arguments = engine.arguments();
        if (engine.name().startsWith(REPLICATED)) {
            Macros all = macros.forTable(table);
            if (namesReplica(engine)) {
                return new Placement.Replica(
                        all.expand(constants.text(arguments.get(0))), all.expand(constants.text(arguments.get(1))));
            }
            String path = macros.hasUuid()
                    ? "/clickhouse/tables/{uuid}/{shard}"
                    : "/clickhouse/tables/{database}/{table}/{shard}";
            return new Placement.Replica(all.expand(path), all.expand("{replica}"));
        }
        if (isMergeTree(engine)) {
            return new Placement.Local();
        }
        if (hasNoFiles(engine)) {
            if (!arguments.isEmpty()) {
                throw new PandoException(
                        ErrorCode.NUMBER_OF_ARGUMENTS_DOESNT_MATCH, engine.name() + " takes no arguments");
            }
            return new Placement.Nowhere();
        }
        if (arguments.size() < 3 || arguments.size() > 4) {
            throw new PandoException(
                    ErrorCode.NUMBER_OF_ARGUMENTS_DOESNT_MATCH,
                    "Distributed takes a cluster, a database, a table and perhaps a sharding key");
        }
        String shardDatabase = constants.name(arguments.get(1));
        return new Placement.Shards(new DistributedTarget(
                macros.expand(constants.name(arguments.get(0))),
                new TableName(shardDatabase.isEmpty() ? database : shardDatabase, constants.name(arguments.get(2))),
                arguments.stream().skip(3).findFirst().map(SqlPrinter::print)));
    }

    static TableKeys keys(StorageClause storage) {
        List<String> sorting = elements(storage.orderBy() == null ? storage.primaryKey() : storage.orderBy());
        return new TableKeys(
                elements(storage.partitionBy()),
                withVersion(sorting, engineOf(storage).name(), sharedArguments(engineOf(storage))),
                storage.primaryKey() == null ? sorting : elements(storage.primaryKey()),
                Optional.ofNullable(storage.sampleBy()).map(SqlPrinter::print));
    }

    /** VersionedCollapsingMergeTree sorts by its version too, whether or not ORDER BY names it. */
    static List<String> withVersion(List<String> sorting, String engine, List<String> arguments) {
        return engine.endsWith("VersionedCollapsingMergeTree")
                        && arguments.size() == 2
                        && !sorting.contains(arguments.get(1))
                ? Stream.concat(sorting.stream(), Stream.of(arguments.get(1))).toList()
                : sorting;
    }

    static List<String> elements(@Nullable ExpressionNode key) {
        if (key == null) {
            return List.of();
        }
        return (key instanceof FunctionCall call && call.is("tuple") ? call.arguments() : List.of(key))
                .stream().map(SqlPrinter::print).toList();
    }

    static Settings withSettings(String engine, Settings base, List<SettingNode> changes) {
        return SettingNode.apply(
                changes,
                base,
                engine.equals(DISTRIBUTED) ? SettingClauses.ofDistributed() : SettingClauses.ofMergeTree());
    }

    /** Returns the clause that would create a table again. */
    static StorageClause of(TableDefinition table, Placement placement) {
        List<ExpressionNode> arguments = new ArrayList<>();
        if (placement instanceof Placement.Nowhere) {
            return new StorageClause(
                    new NamedCall(table.engine(), arguments), null, null, null, null, List.of(), List.of());
        }
        if (placement instanceof Placement.Shards shards) {
            DistributedTarget target = shards.target();
            Stream.of(
                            target.cluster(),
                            target.table().database(),
                            target.table().table())
                    .map(LiteralNode.StringLiteral::of)
                    .forEach(arguments::add);
            target.shardingKey().map(SqlParser.DEFAULT::expression).ifPresent(arguments::add);
            return new StorageClause(
                    new NamedCall(table.engine(), arguments),
                    null,
                    null,
                    null,
                    null,
                    List.of(),
                    SettingClauses.of(table.settings()));
        }
        if (placement instanceof Placement.Replica replica) {
            Stream.of(replica.path(), replica.name())
                    .map(LiteralNode.StringLiteral::of)
                    .forEach(arguments::add);
        }
        table.engineArguments().stream().map(SqlParser.DEFAULT::expression).forEach(arguments::add);
        TableKeys keys = table.keys();
        boolean isKeyAlone = withVersion(keys.primary(), table.engine(), table.engineArguments())
                .equals(keys.sorting());
        return new StorageClause(
                new NamedCall(table.engine(), arguments),
                keys.partition().isEmpty() ? null : key(keys.partition()),
                isKeyAlone ? null : key(keys.primary()),
                key(isKeyAlone ? keys.primary() : keys.sorting()),
                keys.sampling().map(SqlParser.DEFAULT::expression).orElse(null),
                table.ttl().stream().map(ElementDeclarations::declaration).toList(),
                SettingClauses.of(table.settings()));
    }

    static ExpressionNode key(List<String> elements) {
        List<ExpressionNode> parsed =
                elements.stream().map(SqlParser.DEFAULT::expression).toList();
        return parsed.size() == 1 ? parsed.get(0) : FunctionCall.of("tuple", parsed);
    }

    private static boolean hasNoFiles(NamedCall engine) {
        return engine.name().equals(NullTable.ENGINE) || engine.name().equals(MemoryTable.ENGINE);
    }

    private static boolean namesReplica(NamedCall engine) {
        boolean hasPath = engine.name().startsWith(REPLICATED)
                && !engine.arguments().isEmpty()
                && engine.arguments().get(0) instanceof LiteralNode.StringLiteral;
        if (hasPath && engine.arguments().size() < 2) {
            throw new PandoException(
                    ErrorCode.NUMBER_OF_ARGUMENTS_DOESNT_MATCH,
                    engine.name() + " takes a replica's name after the path in ZooKeeper");
        }
        return hasPath;
    }
}
