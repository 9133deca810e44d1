/** Strings, which are bytes. Only the functions with UTF8 in their name, LIKE and regular expressions decode them. */
@NullMarked
package dev.pando.query.internal.function.text;

import org.jspecify.annotations.NullMarked;
