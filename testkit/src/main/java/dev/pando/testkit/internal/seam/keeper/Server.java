package dev.pando.testkit.internal.seam.keeper;

import static java.util.Objects.requireNonNull;

import dev.pando.core.internal.seam.Keeper;
import dev.pando.testkit.internal.seam.scheduler.Simulation;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The nodes, sessions and watches of the keeper, whoever can reach it. */
final class Server {
    /** How long after a change a stale read can still miss it. */
    private static final Duration LONGEST_LAG = Duration.ofSeconds(1);

    private final Simulation simulation;
    private final SplittableRandom random;
    private final Set<Session> sessions = new LinkedHashSet<>();
    private final Deque<Replaced> recent = new ArrayDeque<>();
    private Tree tree = Tree.empty(0);
    private long sessionsOpened;
    private long writes;

    private record Replaced(Tree tree, Duration at) {}

    /** What the server keeps for a client. */
    static final class Session {
        private final long id;
        private final Consumer<Runnable> notifier;
        private final SortedMap<String, Set<Runnable>> watches = new TreeMap<>();
        private long seenVersion;

        private Session(long id, Consumer<Runnable> notifier, long seenVersion) {
            this.id = id;
            this.notifier = notifier;
            this.seenVersion = seenVersion;
        }
    }

    Server(Simulation simulation) {
        this.simulation = simulation;
        this.random = simulation.newRandom();
    }

    Tree tree() {
        return tree;
    }

    long writes() {
        return writes;
    }

    int watches() {
        return sessions.stream()
                .flatMap(session -> session.watches.values().stream())
                .mapToInt(Set::size)
                .sum();
    }

    /** Opens a session, whose watchers are handed to {@code notifier} when they fire. */
    Session open(Consumer<Runnable> notifier) {
        Session session = new Session(++sessionsOpened, notifier, tree.version());
        sessions.add(session);
        return session;
    }

    boolean isOpen(Session session) {
        return sessions.contains(session);
    }

    void end(Session session) {
        if (sessions.remove(session)) {
            Tree next = tree.successor();
            for (String path : tree.ephemeralsOf(session.id)) {
                next = next.apply(new Keeper.Delete(path), session.id);
            }
            commit(next);
        }
    }

    void erase() {
        sessions.clear();
        recent.clear();
        tree = Tree.empty(tree.version() + 1);
    }

    Optional<Tree.Entry> read(Session session, String path, @Nullable Runnable watcher, boolean isStale) {
        Tree view = isStale ? staleView(session) : tree;
        session.seenVersion = view.version();
        Optional<Tree.Entry> entry = view.find(path);
        if (watcher != null && entry.isPresent()) {
            session.watches.computeIfAbsent(path, key -> new LinkedHashSet<>()).add(watcher);
            if (tree.childrenChangedSince(view, path)) {
                fire(session, path);
            }
        }
        return entry;
    }

    Optional<Keeper.Refusal> transact(Session session, List<Keeper.Operation> operations, boolean forgets) {
        writes++;
        session.seenVersion = tree.version();
        Tree next = tree.successor();
        for (int index = 0; index < operations.size(); index++) {
            Optional<Keeper.Reason> reason = next.refusal(operations.get(index));
            if (reason.isPresent()) {
                return Optional.of(new Keeper.Refusal(index, reason.get()));
            }
            next = next.apply(operations.get(index), session.id);
        }
        if (!forgets) {
            commit(next);
            session.seenVersion = tree.version();
        }
        return Optional.empty();
    }

    private void commit(Tree next) {
        Tree before = tree;
        tree = next;
        forgetOldTrees();
        recent.add(new Replaced(before, simulation.elapsed()));
        for (Session session : sessions) {
            for (String path : List.copyOf(session.watches.keySet())) {
                if (tree.childrenChangedSince(before, path)) {
                    fire(session, path);
                }
            }
        }
    }

    private void fire(Session session, String path) {
        session.seenVersion = tree.version();
        requireNonNull(session.watches.remove(path)).forEach(session.notifier);
    }

    private Tree staleView(Session session) {
        forgetOldTrees();
        List<Tree> allowed = recent.stream()
                .map(Replaced::tree)
                .filter(old -> old.version() >= session.seenVersion)
                .toList();
        return allowed.isEmpty() ? tree : allowed.get(random.nextInt(allowed.size()));
    }

    private void forgetOldTrees() {
        Duration oldest = simulation.elapsed().minus(LONGEST_LAG);
        while (!recent.isEmpty() && recent.element().at().compareTo(oldest) < 0) {
            recent.remove();
        }
    }
}
