/**
 * The five interfaces through which engines touch the world: clock, scheduler, disk, transport and keeper.
 *
 * <p>Code behind them is plain and blocking. It uses no {@code synchronized}, JDK lock, thread, wall clock or unseeded
 * randomness of its own, so that a simulator can bind the seams to seeded models and replay a run exactly. Every seam
 * may be called from any thread, and reports failure as a {@link dev.pando.core.PandoException}.
 */
@NullMarked
package dev.pando.core.internal.seam;

import org.jspecify.annotations.NullMarked;
