/** Between Java objects and the values of columns, for the Java API and JDBC. No conversion loses information silently. */
@NullMarked
package dev.pando.internal.value;

import org.jspecify.annotations.NullMarked;
