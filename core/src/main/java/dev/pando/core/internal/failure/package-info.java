/** How whatever was thrown becomes an error that a user can be shown. */
@NullMarked
package dev.pando.core.internal.failure;

import org.jspecify.annotations.NullMarked;
