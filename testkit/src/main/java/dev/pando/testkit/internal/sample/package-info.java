/** Values that tests of storage share. */
@NullMarked
package dev.pando.testkit.internal.sample;

import org.jspecify.annotations.NullMarked;
