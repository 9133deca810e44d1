/** The tables that keep a definition and no rows: views, and the Null engine. Any thread may use them. */
@NullMarked
package dev.pando.internal.rowless;

import org.jspecify.annotations.NullMarked;
