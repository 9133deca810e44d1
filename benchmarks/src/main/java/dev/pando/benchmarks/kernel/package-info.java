/** The inner loops, measured by JMH on seeded data. Every score is the time for one row. */
@NullMarked
package dev.pando.benchmarks.kernel;

import org.jspecify.annotations.NullMarked;
