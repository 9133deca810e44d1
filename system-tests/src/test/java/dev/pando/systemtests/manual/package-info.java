/** Keeps the manual true: its samples run, and its links lead somewhere. */
@NullMarked
package dev.pando.systemtests.manual;

import org.jspecify.annotations.NullMarked;
