package dev.pando.mergetree.internal.log;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.background.BackgroundPool;
import dev.pando.core.internal.execution.CoreSettings;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.seam.Deadline;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.internal.storage.TableEnvironment;
import dev.pando.core.table.TableName;
import dev.pando.mergetree.internal.activity.Activity;
import dev.pando.mergetree.internal.data.PartOperations;
import dev.pando.mergetree.internal.state.Change;
import dev.pando.mergetree.internal.state.Transition;
import dev.pando.mergetree.internal.store.PartStore;
import dev.pando.mergetree.internal.store.TableView;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** What a table and its log share on one node. */
public final class TableRuntime {
    /** Cancelling a statement only sets a flag, so a wait looks at it this often. */
    private static final Duration CANCELLATION_CHECK = Duration.ofMillis(250);

    private final TableEnvironment environment;
    private final PartOperations operations;
    private final BackgroundPool pool;
    private final PartStore store;
    private final Activity activity;
    private volatile boolean mergesStopped;
    private volatile boolean expiryStopped;

    public TableRuntime(TableEnvironment environment, PartOperations operations, BackgroundPool pool) {
        this.environment = environment;
        this.operations = operations;
        this.pool = pool;
        this.activity = new Activity(environment.seams());
        this.store = new PartStore(environment, operations, pool);
    }

    public TableEnvironment environment() {
        return environment;
    }

    public TableName name() {
        return environment.name().get();
    }

    public Seams seams() {
        return environment.seams();
    }

    public PartOperations operations() {
        return operations;
    }

    /** Returns the node's threads for merges, mutations and deleting parts. */
    public BackgroundPool pool() {
        return pool;
    }

    public Activity activity() {
        return activity;
    }

    public PartStore store() {
        return store;
    }

    /** Returns whether parts may be merged and mutated. Work that is under way stops when this turns false. */
    public boolean mayRewrite() {
        return !mergesStopped && !store.isClosed();
    }

    public boolean mayExpire() {
        return !expiryStopped;
    }

    public void setExpiryStopped(boolean stopped) {
        expiryStopped = stopped;
    }

    public void setMergesStopped(boolean stopped) {
        mergesStopped = stopped;
        store.wakeWaiters();
    }

    /** Returns when a statement gives up waiting for parts or replicas. */
    public Deadline deadline(QueryContext context) {
        return seams().clock().deadline(context.get(CoreSettings.RECEIVE_TIMEOUT));
    }

    /** Waits until the view satisfies {@code condition}. Returns false at the deadline, and fails if cancelled. */
    public boolean await(Predicate<TableView> condition, QueryContext context) {
        Deadline deadline = deadline(context);
        while (!store.await(
                condition,
                seams().clock().deadline(Collections.min(List.of(deadline.remaining(), CANCELLATION_CHECK))))) {
            context.checkNotCancelled();
            if (deadline.hasPassed()) {
                return false;
            }
        }
        return true;
    }

    /** Appends a change, and deletes those of its files that did not become parts. No file is deleted in doubt. */
    public Transition commit(TableLog log, Change change) {
        return settle(change, () -> log.append(change));
    }

    /** As {@link #commit}, for a change that {@code append} commits. */
    public Transition settle(Change change, Supplier<Transition> append) {
        Transition transition;
        try {
            transition = append.get();
        } catch (PandoException e) {
            if (e.code() != ErrorCode.UNKNOWN_STATUS_OF_INSERT) {
                discardUnadopted(change);
            }
            throw e;
        }
        discardUnadopted(change);
        return transition;
    }

    private void discardUnadopted(Change change) {
        change.written().forEach(files -> store.discardUnlessAdopted(files.id()));
    }
}
