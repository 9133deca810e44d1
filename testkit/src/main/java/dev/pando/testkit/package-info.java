/**
 * Clusters of Pando nodes inside one JVM, simulated or real, with faults to put in their way. Start at {@link
 * dev.pando.testkit.PandoCluster} for JUnit 5, or at {@link dev.pando.testkit.TestCluster} without it.
 */
@NullMarked
package dev.pando.testkit;

import org.jspecify.annotations.NullMarked;
