/** Replicated tables as statements see them, and the engine that creates, opens and restores them. Any thread may use both. */
@NullMarked
package dev.pando.replicated.internal.table;

import org.jspecify.annotations.NullMarked;
