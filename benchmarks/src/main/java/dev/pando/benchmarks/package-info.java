/** Programs that measure Pando beside ClickHouse in one run, and check that their answers agree. */
@NullMarked
package dev.pando.benchmarks;

import org.jspecify.annotations.NullMarked;
