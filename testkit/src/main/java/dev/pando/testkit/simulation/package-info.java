/**
 * Runs a workload on a simulated cluster under faults, all of which one seed decides.
 *
 * <p>A {@link dev.pando.testkit.simulation.Workload} declares operations, faults and checks. The {@link
 * dev.pando.testkit.simulation.Simulator} draws a schedule of them, runs it on concurrent clients, heals the cluster
 * and checks it at rest. The threads of a run take turns, so a workload needs no locks. It must take its chance and
 * its time from the run, and wait for nothing else.
 */
@NullMarked
package dev.pando.testkit.simulation;

import org.jspecify.annotations.NullMarked;
