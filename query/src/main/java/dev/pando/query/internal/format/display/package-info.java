/** The formats for people to read. Control characters in values are shown, not sent to the terminal. */
@NullMarked
package dev.pando.query.internal.format.display;

import org.jspecify.annotations.NullMarked;
