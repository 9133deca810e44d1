/** What makes a failed run understood: a shorter schedule that fails too, and a page that shows what happened. */
@NullMarked
package dev.pando.testkit.internal.simulation.report;

import org.jspecify.annotations.NullMarked;
