/**
 * The torture run: Pando and ZooKeeper as separate processes, under load and under faults.
 *
 * <p>A {@link Deployment} has the processes and the links, {@link Faults} breaks and heals them, and a {@link Workload}
 * writes, reads and judges. A seed decides the order of the faults, but the timing is the machine's.
 */
@NullMarked
package dev.pando.systemtests.torture;

import org.jspecify.annotations.NullMarked;
