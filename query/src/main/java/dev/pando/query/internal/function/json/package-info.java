/** Functions that read JSON held in strings. They work on the bytes in place, and build no tree. */
@NullMarked
package dev.pando.query.internal.function.json;

import org.jspecify.annotations.NullMarked;
