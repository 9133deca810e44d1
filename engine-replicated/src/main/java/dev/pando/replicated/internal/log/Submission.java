package dev.pando.replicated.internal.log;

import dev.pando.core.PandoException;

/** An item on its way into the log. It is appended however long that takes, unless a wait for it ends first. */
public interface Submission<O> {
    /**
     * Waits, for a bounded time, until this node has applied the item.
     *
     * @throws PandoException UNKNOWN_STATUS_OF_INSERT if the item may be in the log, or may still get there; with any
     *     other code, it never will
     */
    O await();
}
