/**
 * The query engine's entry point. A SELECT is parsed into {@code syntax}, turned into a {@code plan} by the {@code
 * analyzer}, and run by {@code operator}s. The engine holds no state between statements, so any thread may use it.
 */
@NullMarked
package dev.pando.query.internal;

import org.jspecify.annotations.NullMarked;
