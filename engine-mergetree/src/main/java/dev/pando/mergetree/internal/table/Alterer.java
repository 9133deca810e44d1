package dev.pando.mergetree.internal.table;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.type.Field;
import dev.pando.mergetree.internal.log.TableLog;
import dev.pando.mergetree.internal.log.TableRuntime;
import dev.pando.mergetree.internal.state.Change;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.SchemaHistory;
import dev.pando.mergetree.internal.state.TableState;
import dev.pando.mergetree.internal.state.Transition;
import dev.pando.mergetree.internal.store.PartStore;
import dev.pando.mergetree.internal.store.TableView;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Commits the changes that depend on a table's definition, and works them out again if an ALTER gets in first. */
record Alterer(TableRuntime runtime, TableLog log) {
    private static final int ATTEMPTS = 100;

    /**
     * Replaces the definition. If a new type cannot hold every value of the old one, the stored values are converted
     * first without being kept, so that an ALTER which would leave a part unreadable is refused instead.
     */
    void alter(UnaryOperator<TableDefinition> change, QueryContext context) {
        Set<Hash128> converted = new HashSet<>();
        AtomicLong convertedTo = new AtomicLong();
        commit(current -> {
            SchemaHistory.Version next = new SchemaHistory.Version(
                    change.apply(current).toBuilder()
                            .version(current.version() + 1)
                            .build(),
                    context.now());
            List<Field> risky = runtime.operations().checkAlter(current, next.definition());
            if (convertedTo.getAndSet(current.version() + 1) != current.version() + 1) {
                converted.clear();
            }
            return new Change.Alter(
                    next,
                    risky.isEmpty() ? Optional.empty() : Optional.of(tryConversion(risky, next, converted, context)));
        });
    }

    Transition commit(Function<TableDefinition, Change> prepare) {
        for (int attempt = 1; ; attempt++) {
            TableDefinition current = definition();
            try {
                return runtime.commit(log, prepare.apply(current));
            } catch (PandoException e) {
                if (e.code() == ErrorCode.UNKNOWN_STATUS_OF_INSERT || e.code() == ErrorCode.TABLE_IS_READ_ONLY) {
                    throw e;
                }
                // What is refused under a stale definition may be right under the latest.
                log.refreshState();
                if ((definition().version() == current.version() && e.code() != ErrorCode.CANNOT_ASSIGN_ALTER)
                        || attempt == ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    /** Reads the columns of every part that is not yet among {@code converted}, and returns as of which state. */
    private long tryConversion(
            List<Field> columns, SchemaHistory.Version next, Set<Hash128> converted, QueryContext context) {
        if (!runtime.await(Alterer::isAtRest, context)) {
            throw new PandoException(
                    ErrorCode.UNFINISHED,
                    "The type cannot change while mutations are unfinished or parts are missing here; see system.mutations");
        }
        try (PartStore.Snapshot snapshot = runtime.store().snapshot()) {
            TableState state = snapshot.view().state();
            if (!isAtRest(snapshot.view())) {
                throw new PandoException(
                        ErrorCode.CANNOT_ASSIGN_ALTER, "Rows kept changing while their conversion was checked");
            }
            SchemaHistory schemas = state.schemas().with(next);
            for (CommittedPart part : state.parts().all()) {
                if (converted.add(part.id())) {
                    try {
                        runtime.operations().tryReading(part, columns, schemas, context);
                    } catch (PandoException e) {
                        throw new PandoException(
                                ErrorCode.UNFINISHED,
                                "Nothing was altered, because part %s cannot be read as %s: %s"
                                        .formatted(part, columns, e.reason()),
                                e);
                    }
                }
            }
            return state.partsAdded();
        }
    }

    private static boolean isAtRest(TableView view) {
        return view.state().mutations().unfinished().isEmpty()
                && view.served().all().equals(view.state().parts().all());
    }

    private TableDefinition definition() {
        return runtime.store().view().state().definition();
    }
}
