/**
 * Summaries of one group's values that can be merged and serialized: samples, digests, and all the values where the
 * answer must be exact. They take longs, and know nothing of SQL, columns or groups. Each belongs to one thread.
 */
@NullMarked
package dev.pando.query.internal.aggregate.sketch;

import org.jspecify.annotations.NullMarked;
