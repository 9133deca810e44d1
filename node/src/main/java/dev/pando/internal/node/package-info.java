/** Putting a node together: from seams and settings to a catalog, engines and a statement runner, and taking it down. */
@NullMarked
package dev.pando.internal.node;

import org.jspecify.annotations.NullMarked;
