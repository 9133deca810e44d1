/**
 * A hash-chained log in ZooKeeper that any number of nodes read and append to. It knows nothing of what its items mean.
 *
 * <p>An append is one transaction that replaces the tip and creates the next entry, so exactly one entry ever fills a
 * slot. An append's outcome is known only once its slot is filled: until then the same bytes are sent again.
 */
@NullMarked
package dev.pando.replicated.internal.log;

import org.jspecify.annotations.NullMarked;
