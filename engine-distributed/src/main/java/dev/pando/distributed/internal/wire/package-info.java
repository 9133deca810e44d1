/** What nodes say to each other on behalf of Distributed tables, and both ends of saying it. */
@NullMarked
package dev.pando.distributed.internal.wire;

import org.jspecify.annotations.NullMarked;
