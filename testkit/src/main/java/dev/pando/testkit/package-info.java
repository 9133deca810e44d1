/**
 * Clusters of Pando nodes inside one JVM, simulated or real, with faults to put in their way. Start at {@link
 * dev.pando.testkit.PandoCluster} for JUnit 5, or at {@link dev.pando.testkit.TestCluster} without it.
 *
 * <p>Whatever belongs to a cluster follows its rule for threads. A check that fails, or a wait that runs out, throws {@link
 * java.lang.AssertionError}; a statement that fails throws {@link dev.pando.core.PandoException}.
 */
@NullMarked
package dev.pando.testkit;

import org.jspecify.annotations.NullMarked;
