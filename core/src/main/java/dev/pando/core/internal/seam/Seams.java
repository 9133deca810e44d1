package dev.pando.core.internal.seam;

import java.util.Optional;

/** One node's view of the world. A node without ZooKeeper has no keeper. */
public record Seams(Clock clock, Scheduler scheduler, Disk disk, Transport transport, Optional<Keeper> keeper) {}
