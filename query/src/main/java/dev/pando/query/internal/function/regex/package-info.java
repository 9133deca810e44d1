/**
 * RE2 regular expressions over UTF-8 bytes, in linear time and bounded memory.
 *
 * <p>re2j decides whether a pattern is valid. The common syntax is then parsed again and compiled to steps, which an
 * automaton runs to tell whether a text matches, and a backtracker to tell where. Other patterns, and texts too long
 * for the backtracker, are left to re2j. Threads share a {@code Regex}, and each borrows a matcher for a block.
 */
@NullMarked
package dev.pando.query.internal.function.regex;

import org.jspecify.annotations.NullMarked;
