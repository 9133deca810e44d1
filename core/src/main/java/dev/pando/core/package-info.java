/** Errors, and the clusters of shards and replicas that tables are spread over. Values here are immutable. */
@NullMarked
package dev.pando.core;

import org.jspecify.annotations.NullMarked;
