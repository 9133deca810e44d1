/** Small programs that use Pando's public API. Each keeps its data in a new temporary directory. */
@NullMarked
package dev.pando.examples;

import org.jspecify.annotations.NullMarked;
