/**
 * Reading parts under a table's current columns: choosing granules, sharing them out among threads, and filtering.
 *
 * <p>A column is decoded only when it is needed, so a granule in which a filter finds nothing costs only the filter's
 * columns. A scan may be shared between threads; each of its readers belongs to one.
 */
@NullMarked
package dev.pando.mergetree.internal.scan;

import org.jspecify.annotations.NullMarked;
