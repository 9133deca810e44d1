/** Copying the files of a part from one replica to another. Files are streamed, and what they hold is not looked at. */
@NullMarked
package dev.pando.replicated.internal.exchange;

import org.jspecify.annotations.NullMarked;
