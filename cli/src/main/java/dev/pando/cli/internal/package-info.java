/** The {@code pando} command: one class for each subcommand. This is the only code that prints, or ends the JVM. */
@NullMarked
package dev.pando.cli.internal;

import org.jspecify.annotations.NullMarked;
