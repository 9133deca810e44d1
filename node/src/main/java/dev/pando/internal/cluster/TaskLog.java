package dev.pando.internal.cluster;

import dev.pando.core.internal.binary.Hash128;
import dev.pando.replicated.internal.log.LogClient;

/** This node's connection to one incarnation of the log of tasks. */
record TaskLog(Hash128 incarnation, TaskBoard board, LogClient<Boolean> client) {
    /** Waits until an item is in the log, and on the board. */
    void append(byte[] item) {
        var unused = client.submit(item).await();
    }
}
