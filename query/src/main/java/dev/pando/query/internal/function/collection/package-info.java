/** Arrays, tuples and maps. Kernels work on a block's elements as one column, and on the offsets into it. */
@NullMarked
package dev.pando.query.internal.function.collection;

import org.jspecify.annotations.NullMarked;
