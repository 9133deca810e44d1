package dev.pando.mergetree.internal.part;

import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.execution.Workers;
import dev.pando.core.internal.seam.Disk;
import java.nio.file.Path;

/**
 * Where and with what means one part is written.
 *
 * @param directory one that does not exist yet
 * @param checkpoint called between granules, on any thread, to throw if the work is to stop
 */
public record Destination(Disk disk, Hash128 id, Path directory, Workers workers, Runnable checkpoint) {}
