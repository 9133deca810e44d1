/** Clusters of real Pando nodes inside one JVM, for tests and demonstrations. */
@NullMarked
package dev.pando.testkit;

import org.jspecify.annotations.NullMarked;
