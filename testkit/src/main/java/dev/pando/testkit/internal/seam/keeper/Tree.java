package dev.pando.testkit.internal.seam.keeper;

import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Keeper;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.pcollections.TreePMap;
import org.pcollections.TreePSet;

/** The server's nodes after one transaction. Immutable, so that a stale read can be served from an older one. */
final class Tree {
    private final long version;
    private final TreePMap<String, Entry> entries;

    /**
     * One node.
     *
     * @param owner the session of an ephemeral node, or 0
     * @param childrenVersion the version that made the node or last changed its children
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Entry(byte[] data, long owner, TreePSet<String> children, long childrenVersion) {}

    private Tree(long version, TreePMap<String, Entry> entries) {
        this.version = version;
        this.entries = entries;
    }

    static Tree empty(long version) {
        return new Tree(version, TreePMap.singleton("/", new Entry(new byte[0], 0, TreePSet.empty(), version)));
    }

    long version() {
        return version;
    }

    /** Returns the number of nodes, without the root. */
    int size() {
        return entries.size() - 1;
    }

    Optional<Entry> find(String path) {
        return Optional.ofNullable(entries.get(path));
    }

    /** Returns whether a watch that was set on {@code path} in the {@code earlier} tree has fired by this one. */
    boolean childrenChangedSince(Tree earlier, String path) {
        return find(path)
                .map(entry -> entry.childrenVersion() > earlier.version)
                .orElse(true);
    }

    List<String> ephemeralsOf(long session) {
        return entries.entrySet().stream()
                .filter(entry -> entry.getValue().owner() == session)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Returns the same nodes under the next version, to which a transaction's operations are then applied. */
    Tree successor() {
        return new Tree(version + 1, entries);
    }

    /** Returns why an operation cannot be applied, if it cannot. */
    Optional<Keeper.Reason> refusal(Keeper.Operation operation) {
        Entry entry = entries.get(operation.path());
        if (operation instanceof Keeper.Create) {
            Entry parent = entries.get(parent(operation.path()));
            if (parent != null && parent.owner() != 0) {
                throw new PandoException(
                        ErrorCode.BAD_ARGUMENTS, "The parent of %s is ephemeral".formatted(operation.path()));
            }
            return parent == null
                    ? Optional.of(Keeper.Reason.NO_NODE)
                    : Optional.ofNullable(entry).map(taken -> Keeper.Reason.NODE_EXISTS);
        }
        if (entry == null) {
            return Optional.of(Keeper.Reason.NO_NODE);
        }
        return operation instanceof Keeper.Delete && !entry.children().isEmpty()
                ? Optional.of(Keeper.Reason.NOT_EMPTY)
                : Optional.empty();
    }

    /** Applies an operation that has no {@link #refusal}. */
    Tree apply(Keeper.Operation operation, long session) {
        String path = operation.path();
        String name = path.substring(path.lastIndexOf('/') + 1);
        if (operation instanceof Keeper.Create create) {
            Entry entry = new Entry(create.data().clone(), create.ephemeral() ? session : 0, TreePSet.empty(), version);
            return new Tree(
                    version,
                    withChildren(parent(path), names -> names.plus(name)).plus(path, entry));
        }
        return operation instanceof Keeper.Delete
                ? new Tree(
                        version,
                        withChildren(parent(path), names -> names.minus(name)).minus(path))
                : this;
    }

    private TreePMap<String, Entry> withChildren(String path, UnaryOperator<TreePSet<String>> change) {
        Entry old = requireNonNull(entries.get(path));
        return entries.plus(path, new Entry(old.data(), old.owner(), change.apply(old.children()), version));
    }

    private static String parent(String path) {
        return path.substring(0, Math.max(1, path.lastIndexOf('/')));
    }
}
