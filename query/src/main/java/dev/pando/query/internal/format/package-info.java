/**
 * Data formats: how rows are read from bytes and written as bytes. Formats are found through {@link
 * java.util.ServiceLoader}, the built-in ones included. A reader or writer belongs to one thread, and closes no stream.
 */
@NullMarked
package dev.pando.query.internal.format;

import org.jspecify.annotations.NullMarked;
