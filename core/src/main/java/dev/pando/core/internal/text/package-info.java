/** Writing users' names and strings into SQL and paths so that they stay names and strings. */
@NullMarked
package dev.pando.core.internal.text;

import org.jspecify.annotations.NullMarked;
