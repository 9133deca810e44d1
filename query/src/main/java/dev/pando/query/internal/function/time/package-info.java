/**
 * Dates and times. Each function is written once, on local days or on instants, and {@code Moments} adapts it to the
 * four types and their time zones. The same place decides where it is monotonic, across changes of offset too.
 */
@NullMarked
package dev.pando.query.internal.function.time;

import org.jspecify.annotations.NullMarked;
