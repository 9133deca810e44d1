/** Ways of using the disk seam that survive a power cut at any step. */
@NullMarked
package dev.pando.core.internal.file;

import org.jspecify.annotations.NullMarked;
