/**
 * The contract between the engines and what runs statements on them. A query reads a {@link
 * dev.pando.core.internal.storage.Relation}; a {@link dev.pando.core.internal.storage.Storage} is one that is also a
 * table of the catalog. Both may be used from any thread.
 */
@NullMarked
package dev.pando.core.internal.storage;

import org.jspecify.annotations.NullMarked;
