/** The tests that every layout and codec inherits. They need JUnit 5, and find what they test on the class path, by its name. */
@NullMarked
package dev.pando.testkit.layout;

import org.jspecify.annotations.NullMarked;
