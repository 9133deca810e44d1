package dev.pando.replicated.internal.replica;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.seam.Keeper;
import dev.pando.core.internal.seam.Scheduler;
import dev.pando.core.internal.storage.TableEnvironment;
import dev.pando.mergetree.internal.state.MergeTreeSettings;
import dev.pando.mergetree.internal.state.TableState;
import dev.pando.replicated.internal.exchange.PartExchange;
import dev.pando.replicated.internal.log.KeeperLog;
import dev.pando.replicated.internal.log.LogEntry;
import dev.pando.replicated.internal.state.Member;
import dev.pando.replicated.internal.state.SharedState;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The first half of CREATE: finds or creates the table's log, and checks that a new replica may join it. */
final class Enrollment {
    private static final Logger LOG = LoggerFactory.getLogger(Enrollment.class);
    private static final int ATTEMPTS = 5;

    private final TableEnvironment environment;
    private final Keeper keeper;
    private final PartExchange exchange;

    Enrollment(TableEnvironment environment, Keeper keeper, PartExchange exchange) {
        this.environment = environment;
        this.keeper = keeper;
        this.exchange = exchange;
    }

    /** Writes the journal from which the replica starts, and returns the instance that has had its name until now. */
    Optional<Hash128> enroll(String path, String name, TableState empty) {
        Scheduler random = environment.seams().scheduler();
        for (int attempt = 1; ; attempt++) {
            KeeperLog log = KeeperLog.findOrCreate(
                    keeper, random, path, Presence.DIRECTORIES, List.of(SharedState.firstItem(empty)));
            try {
                SharedState state = readAll(log);
                if (state.isDropped()) {
                    log.destroy(state.position().index());
                    throw new PandoException(
                            ErrorCode.TABLE_IS_READ_ONLY, "The table at %s is being dropped".formatted(path));
                }
                ReplicaIdentity identity = new ReplicaIdentity(path, name, log.incarnation(), Hash128.random(random));
                checkSameDefinition(empty.definition(), state.table().definition(), path);
                checkMembers(identity, state, log);
                ReplicaJournal.create(environment, identity, state);
                return Optional.ofNullable(state.members().get(name)).map(Member::instance);
            } catch (PandoException e) {
                // The last replica of an earlier table may be removing its log under our feet.
                if (e.code() != ErrorCode.TABLE_IS_READ_ONLY || attempt == ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    private static SharedState readAll(KeeperLog log) {
        List<LogEntry> entries = log.readAfter(log.origin(), Optional.empty());
        SharedState state = SharedState.first(entries.get(0));
        for (int first = 1; ; first = 0) {
            for (LogEntry entry : entries.subList(first, entries.size())) {
                state = state.apply(entry, outcome -> {});
            }
            if (entries.size() < KeeperLog.READ_BATCH) {
                return state;
            }
            entries = log.readAfter(state.position(), Optional.empty());
        }
    }

    private void checkMembers(ReplicaIdentity identity, SharedState state, KeeperLog log) {
        List<String> active = keeper.children(log.node(Presence.ACTIVE)).orElse(List.of());
        boolean listens = environment.seams().transport().localAddress().isPresent();
        for (Member member : state.members().values()) {
            if (member.name().equals(identity.name())) {
                if (active.contains(Presence.nodeName(member.author()))) {
                    throw new PandoException(
                            ErrorCode.REPLICA_ALREADY_EXISTS,
                            "Replica %s of %s already exists and is running".formatted(member.name(), identity.path()));
                }
            } else if (!(listens && member.address().isPresent())
                    && !exchange.isOnThisNode(identity.source(member.name()))) {
                throw new PandoException(
                        ErrorCode.NO_ELEMENTS_IN_CONFIG,
                        "Replicas %s and %s could not exchange parts: both nodes need an HTTP port"
                                .formatted(identity.name(), member.name()));
            }
        }
    }

    private static void checkSameDefinition(TableDefinition own, TableDefinition shared, String path) {
        Difference difference = (code, what, aspect) -> {
            if (!aspect.apply(own).equals(aspect.apply(shared))) {
                throw new PandoException(
                        code,
                        "The table at %s has the %s %s, but this replica has %s"
                                .formatted(path, what, aspect.apply(shared), aspect.apply(own)));
            }
        };
        difference.refuse(ErrorCode.METADATA_MISMATCH, "engine", table -> table.engine() + table.engineArguments());
        difference.refuse(
                ErrorCode.METADATA_MISMATCH,
                "partition key",
                table -> table.keys().partition());
        difference.refuse(
                ErrorCode.METADATA_MISMATCH,
                "sorting key",
                table -> table.keys().sorting());
        difference.refuse(
                ErrorCode.METADATA_MISMATCH,
                "primary key",
                table -> table.keys().primary());
        difference.refuse(
                ErrorCode.METADATA_MISMATCH,
                "sampling key",
                table -> table.keys().sampling().stream().toList());
        difference.refuse(
                ErrorCode.METADATA_MISMATCH,
                "index_granularity",
                table -> table.settings().get(MergeTreeSettings.INDEX_GRANULARITY));
        difference.refuse(
                ErrorCode.INCOMPATIBLE_COLUMNS,
                "columns",
                table -> table.columns().stream().map(Enrollment::describe).toList());
        if (!own.settings().equals(shared.settings())) {
            LOG.warn(
                    "The replicas of {} share the settings {}, so {} do not apply",
                    path,
                    shared.settings().values(),
                    own.settings().values());
        }
    }

    private static String describe(ColumnDefinition column) {
        return column.field()
                + column.expression()
                        .map(expression -> " " + column.kind() + " " + expression)
                        .orElse("");
    }

    private interface Difference {
        void refuse(ErrorCode code, String what, Function<TableDefinition, Object> aspect);
    }
}
