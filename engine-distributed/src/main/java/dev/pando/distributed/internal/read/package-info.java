/** Reading a cluster: which shards a query needs, which replica of each is asked, and gathering their answers. */
@NullMarked
package dev.pando.distributed.internal.read;

import org.jspecify.annotations.NullMarked;
