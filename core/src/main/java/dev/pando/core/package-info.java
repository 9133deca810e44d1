/**
 * The vocabulary that applications and engines share: tables, their parts, the clusters that they are spread over, and
 * errors. Values in this package are immutable.
 */
@NullMarked
package dev.pando.core;

import org.jspecify.annotations.NullMarked;
