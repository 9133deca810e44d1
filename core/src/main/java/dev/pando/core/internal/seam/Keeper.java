package dev.pando.core.internal.seam;

import java.util.List;
import java.util.Optional;

/**
 * The seam to ZooKeeper: the few operations that Pando uses, each sent once and never retried.
 *
 * <p>When the connection is down or is lost, a call fails in bounded time with KEEPER_EXCEPTION. The outcome of a
 * {@link #transact} that fails so is unknown, and it may still take effect later. Reads may be stale. A lost session is
 * replaced by a new one, without its ephemeral nodes and watches.
 */
public interface Keeper {
    /** The most that one request or reply may hold, in bytes. ZooKeeper drops the connection at twice this. */
    int MAX_REQUEST_BYTES = 512 * 1024;

    /** Returns a node's data, or nothing if there is no such node. */
    Optional<byte[]> read(String path);

    /** Returns a node's children in ascending order, or nothing if there is no such node. */
    Optional<List<String>> children(String path);

    /**
     * As {@link #children(String)}, and if the node exists, runs {@code watcher} once when its children change or it is
     * deleted. Passing the same watcher again before it has run does not make it run twice. It must not block.
     */
    Optional<List<String>> children(String path, Runnable watcher);

    /**
     * Applies all the operations or none. A request over {@link #MAX_REQUEST_BYTES} is not sent, and fails with
     * BAD_ARGUMENTS.
     *
     * @return nothing if they were applied, or else the first one that was refused
     */
    Optional<Refusal> transact(List<Operation> operations);

    /**
     * Runs {@code listener}, which must not block, each time the connection is lost or made. Watches may have been
     * missed by then, and the session may be a new one.
     */
    Registration onConnectionChange(Runnable listener);

    /** Returns whether the client is connected now, without asking the server. */
    boolean isConnected();

    /** One step of a transaction. */
    sealed interface Operation {
        String path();
    }

    /** Creates a node under an existing parent. An ephemeral one goes when this session ends. */
    @SuppressWarnings("ArrayRecordComponent") // A carrier of bytes that is never compared.
    record Create(String path, byte[] data, boolean ephemeral) implements Operation {
        public static Create persistent(String path, byte[] data) {
            return new Create(path, data, false);
        }

        public static Create empty(String path) {
            return new Create(path, new byte[0], false);
        }
    }

    /** Deletes a node that has no children. */
    record Delete(String path) implements Operation {}

    /** Requires that a node exists. */
    record Check(String path) implements Operation {}

    /** Why the operation at {@code index} stopped a transaction. */
    record Refusal(int index, Reason reason) {}

    /** The ways in which ZooKeeper refuses an operation. */
    enum Reason {
        NO_NODE,
        NODE_EXISTS,
        NOT_EMPTY
    }
}
