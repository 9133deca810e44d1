/** Holds the public surface to what was released. */
@NullMarked
package dev.pando.systemtests.api;

import org.jspecify.annotations.NullMarked;
