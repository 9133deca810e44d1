/**
 * What a scalar function is made of. A {@link dev.pando.query.internal.function.kernel.Declaration} has a binder, which
 * looks at the arguments' types once per query and returns a kernel, which loops over arrays once per block.
 *
 * <p>Kernels keep no state between blocks and never change their operands, so threads share them.
 */
@NullMarked
package dev.pando.query.internal.function.kernel;

import org.jspecify.annotations.NullMarked;
